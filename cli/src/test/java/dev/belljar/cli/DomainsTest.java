package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import dev.belljar.api.Belljar;
import dev.belljar.api.GuestObject;
import dev.belljar.api.Outcome;
import dev.belljar.cli.support.HostJvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DomainsTest {
    private static final String DENIED = "SecurityException: The policy does not let code from ";

    @TempDir
    static Path work;

    private static Path plugin;
    private static String secret;

    @BeforeAll
    static void compile() throws IOException {
        plugin = work.toRealPath().resolve("plugin");
        secret = Files.writeString(plugin.resolveSibling("secret"), "content").toString();
        Tools.run(
                "javac",
                List.of(
                        "-proc:none",
                        "-cp",
                        Guests.CLASSES.toString(),
                        "-d",
                        plugin.toString(),
                        Guests.SOURCES.resolve("plugin/Plugin.java").toString()));
    }

    private static Belljar under(String entries) throws IOException {
        Path policy = Files.writeString(
                work.resolve("test.policy"),
                "grant codeBase \"" + Guests.CLASSES.toUri() + "\" { permission java.security.AllPermission; };\n"
                        + entries);
        return Guests.builder()
                .policy(policy)
                .property("open", "1")
                .property("closed", "2")
                .environment(Map.of("OPEN", "3", "CLOSED", "4"))
                .build();
    }

    private static GuestObject load(Belljar vm, Object url) {
        return (GuestObject) vm.call("Domain", "load", url.toString()).value();
    }

    private static String readingSecret() {
        return "{ permission java.io.FilePermission \"" + secret + "\", \"read\"; };";
    }

    @Test
    void everyDomainOnTheStackCountsDownToADoPrivileged() throws IOException {
        try (Belljar vm = under("grant { permission java.lang.RuntimePermission \"createClassLoader\"; };")) {
            GuestObject loaded = load(vm, plugin.toUri());
            assertThat(vm.call("Domain", "read", secret).value()).isEqualTo("content");
            assertThat(vm.call("Domain", "readInThread", secret).value()).isEqualTo("content");
            assertThat(loaded.call("attempt", "privilegedService", secret).value())
                    .isEqualTo("content");
            for (String way : List.of("direct", "ownPrivilege", "service", "callback", "thread", "forgery")) {
                assertThat(Guests.thrown(loaded.call("attempt", way, secret)))
                        .as(way)
                        .contains(DENIED + "file:" + plugin)
                        .endsWith("java.io.FilePermission \"" + secret + "\", \"read\"");
            }
            assertThat(Guests.thrown(loaded.call("attempt", "context", secret))).contains("unknown origin");
        }
    }

    @Test
    void propertiesVariablesLoadersAndExitNeedPermissions() throws IOException {
        try (Belljar vm = under(
                "grant { permission java.util.PropertyPermission \"open\", \"read\"; permission java.lang.RuntimePermission \"getenv.OPEN\"; };")) {
            GuestObject loaded = load(vm, plugin.toUri());
            assertThat(loaded.call("attempt", "property", "open").value()).isEqualTo("1");
            assertThat(loaded.call("attempt", "property", "file.separator").value())
                    .isEqualTo("/");
            assertThat(loaded.call("attempt", "variable", "OPEN").value()).isEqualTo("3");
            assertThat(loaded.call("attempt", "library", "").value()).isEqualTo("366");
            for (String way :
                    List.of("property", "reflectedProperty", "number", "properties", "variables", "loader", "exit")) {
                assertThat(Guests.thrown(loaded.call("attempt", way, "closed")))
                        .as(way)
                        .contains(DENIED);
            }
            assertThat(Guests.thrown(loaded.call("attempt", "setProperty", "open")))
                    .endsWith("\"open\", \"write\"");
            assertThat(Guests.thrown(loaded.call("attempt", "variable", "CLOSED")))
                    .endsWith("\"getenv.CLOSED\"");
            assertThat(vm.call("Callee", "exit", 5)).isEqualTo(new Outcome.Exited(5));
        }
    }

    @Test
    void downloadedAndSignedCodeHoldTheirOwnRights() throws Exception {
        Path unsigned = work.resolve("unsigned.jar");
        Path signed = work.resolve("signed.jar");
        String store = work.resolve("keys.p12").toString();
        Tools.run("jar", List.of("-cf", unsigned.toString(), "-C", plugin.toString(), "."));
        tool("keytool", "-keystore", store, "-genkeypair", "-alias", "vendor", "-keyalg", "EC", "-dname", "CN=Vendor");
        tool("jarsigner", "-keystore", store, "-signedjar", signed.toString(), unsigned.toString(), "vendor");
        Files.writeString(work.resolve("password"), "changeit");

        HttpServer server = SimpleFileServer.createFileServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), plugin, SimpleFileServer.OutputLevel.NONE);
        server.start();
        String site = "http://localhost:" + server.getAddress().getPort() + "/";
        try (Belljar vm = under("keystore \"keys.p12\"; keystorePasswordURL \"password\"; grant signedBy \"vendor\" "
                + readingSecret() + "grant codeBase \"" + site + "-\" " + readingSecret())) {
            assertThat(load(vm, signed.toUri())
                            .call("attempt", "ownPrivilege", secret)
                            .value())
                    .isEqualTo("content");
            assertThat(load(vm, site).call("attempt", "ownPrivilege", secret).value())
                    .isEqualTo("content");
            assertThat(Guests.thrown(load(vm, unsigned.toUri()).call("attempt", "ownPrivilege", secret)))
                    .contains(DENIED);
        } finally {
            server.stop(0);
        }
    }

    private static void tool(String name, String... arguments) {
        String program = Path.of(System.getProperty("java.home"), "bin", name).toString();
        Run.of(new ProcessBuilder(HostJvm.join(List.of(program, "-storepass", "changeit"), List.of(arguments))))
                .succeeded();
    }
}
