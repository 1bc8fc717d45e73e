package dev.belljar.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.belljar.api.Belljar;
import dev.belljar.api.BelljarBuilder;
import dev.belljar.api.Outcome;
import dev.belljar.api.Program;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.Linker;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostAccessTest {
    /** The JDK's ways to files, the network and processes, and to loading a library, as CLASS.MEMBER. */
    private static final Pattern WAYS_OUT = Pattern.compile("""
            java.io.(File|FileInputStream|FileOutputStream|FileReader|FileWriter|RandomAccessFile)\\..*
            | java.nio.file.(Files|FileSystems|spi.FileSystemProvider)\\..* | java.nio.file.Path.(toRealPath|register)
            | java.nio.channels.\\w+.open | java.net.(\\w*Socket.<init>|URL.open.*)
            | java.net.InetAddress.(get(All)?ByName|getLocalHost|get(Canonical)?HostName|isReachable)
            | java.net.NetworkInterface.(getBy.*|getNetworkInterfaces|networkInterfaces)
            | java.lang.(ProcessBuilder\\..*|Runtime.exec|System.(getenv|load.*|console))
            | java.lang.ProcessHandle.(of|current|allProcesses|destroy.*)
            """, Pattern.COMMENTS);

    @TempDir
    Path work;

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    private BelljarBuilder builderFor(String body) throws IOException {
        Path classes = work.resolve("classes");
        Tools.compile(classes, "Guest", "void main(String[] args) throws Exception { " + body + " }");
        return Belljar.builder().classPath(List.of(classes)).output(output).errorOutput(output);
    }

    private List<String> run(BelljarBuilder builder, String... arguments) {
        output.reset();
        try (Belljar vm = builder.build(Program.ofClass("Guest", arguments))) {
            assertThat(vm.run()).as("%s", output).isEqualTo(new Outcome.Returned(null));
        }
        return output.toString(StandardCharsets.UTF_8).lines().toList();
    }

    @Test
    void nativesReachTheHostOnlyThroughTheGate() {
        noClasses()
                .should()
                .accessTargetWhere(describe(
                        "leaves the VM",
                        (JavaAccess<?> access) -> WAYS_OUT.matcher(
                                        access.getTargetOwner().getName() + "." + access.getName())
                                .matches()))
                .check(natives());
    }

    /** A call into C cannot go through the gate, so the policy is asked before a library or a function is linked. */
    @Test
    void onlyTheForeignPackageLinksNativeCode() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.belljar.vm.natives.foreign")
                .should()
                .accessClassesThat()
                .belongToAnyOf(Linker.class)
                .check(natives());
    }

    private static JavaClasses natives() {
        return new ClassFileImporter()
                .withImportOption(location -> !location.contains("/test-classes/"))
                .importPackages("dev.belljar.vm.natives");
    }

    @Test
    void ordinaryCodeNeedsNoGrant() throws IOException {
        assertThat(run(builderFor("""
                IO.println(String.format(Locale.GERMANY, "%,d", 1234));
                IO.println(Instant.EPOCH.atZone(ZoneId.of("Asia/Tokyo")).getHour() + " " + (TimeZone.getDefault() != null));
                IO.println(new SecureRandom().generateSeed(4).length + " " + UUID.randomUUID().version());
                IO.println(Currency.getInstance(Locale.JAPAN) + " " + InetAddress.getLocalHost().isLoopbackAddress());
                IO.println(javax.net.ssl.SSLContext.getDefault().getProtocol() + " " + java.util.logging.Logger.getLogger("").getLevel());
                IO.println(ProcessHandle.current().isAlive() + " " + System.getenv());
                """)))
                .containsExactly("1.234", "9 true", "4 4", "JPY true", "Default INFO", "true {}");
    }

    @Test
    void eachDenialNamesItsGrant() throws IOException {
        Path file = Files.writeString(work.toRealPath().resolve("private"), "content");
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            List<String> needs = run(builderFor("""
                    for (Callable<?> request : List.<Callable<?>>of(
                            () -> new FileInputStream(args[0]), () -> new File(args[0]).exists(), () -> new File(args[0]).delete(),
                            () -> new RandomAccessFile(args[0], "rw"), () -> Files.writeString(Path.of(args[0]), ""),
                            () -> new Socket("localhost", Integer.parseInt(args[1])), () -> new ServerSocket(0, 1, InetAddress.getLoopbackAddress()),
                            NetworkInterface::getNetworkInterfaces, () -> new ProcessBuilder("true").start())) {
                        try {
                            IO.println(request.call());
                        } catch (SecurityException denied) {
                            IO.println(denied.getMessage().split("it needs ")[1]);
                        }
                    }
                    """), file.toString(), String.valueOf(server.getLocalPort()));
            assertThat(needs)
                    .containsExactly(
                            "--allow-read=" + file,
                            "--allow-read=" + file,
                            "--allow-write=" + file,
                            "--allow-write=" + file,
                            "--allow-write=" + file,
                            "--allow-net=localhost:" + server.getLocalPort(),
                            "--allow-net=localhost:0",
                            "--allow-net=*",
                            "--allow-run");
        }
        assertThat(file).hasContent("content");
    }

    @Test
    void closingTheVmReleasesWhatItsGuestLeftOpen() throws IOException {
        Path file = Files.write(work.toRealPath().resolve("left-open"), new byte[10]);
        List<String> port = run(builderFor("""
                FileChannel.open(Path.of(args[0])).map(FileChannel.MapMode.READ_ONLY, 0, 10);
                ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Thread.ofPlatform().daemon().start(new FutureTask<>(server::accept));
                Thread.sleep(50);
                IO.println(server.getLocalPort());
                """).allowRead(file).allowNet("localhost"), file.toString());
        new ServerSocket(Integer.parseInt(port.getFirst()), 1, InetAddress.getLoopbackAddress()).close();
        assertThat(Files.readString(Path.of("/proc/self/maps"))).doesNotContain(file.toString());
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            assertThat(descriptor.getCanonicalPath()).isNotEqualTo(file.toString());
        }
    }
}
