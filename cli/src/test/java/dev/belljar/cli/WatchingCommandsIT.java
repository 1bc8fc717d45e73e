package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.openjdk.jol.heap.HeapDumpReader;
import org.openjdk.jol.info.ClassData;
import org.openjdk.jol.util.Multiset;

/** Drives {@code profile} and {@code inspect} through the launcher. */
class WatchingCommandsIT {
    private static final String PROGRAM = """
            import java.util.concurrent.locks.ReentrantLock;

            public class Watched {
                record Link(Link next, long value) {}

                static Object kept;
                static long sum = 1;

                static long step(long x) { return x * 6364136223846793005L + (x >>> 7); }
                static void work(int steps) { long x = sum; for (int i = 0; i < steps; i++) x = step(x); sum = x; }
                static void major() { work(30_000); }
                static void minor() { work(10_000); }
                static void big() { kept = new byte[300_000]; }
                static void small() { for (int i = 0; i < 100; i++) kept = new long[124]; }
                static void onMonitor() { synchronized (Watched.class) { sum++; } }
                static void onLock(ReentrantLock lock) { lock.lock(); }

                public static void main(String[] args) throws Exception {
                    switch (args[0]) {
                        case "split" -> { for (long end = System.nanoTime() + 3_000_000_000L; System.nanoTime() < end; ) { major(); minor(); } }
                        case "hot" -> { for (int i = 0; i < 300; i++) { minor(); Thread.sleep(10); } }
                        case "allocate" -> { for (int i = 0; i < 2000; i++) { big(); small(); } }
                        case "contend" -> {
                            ReentrantLock lock = new ReentrantLock();
                            Thread other = new Thread(() -> { onMonitor(); onLock(lock); });
                            lock.lock();
                            synchronized (Watched.class) {
                                other.start();
                                while (other.getState() != Thread.State.BLOCKED) Thread.sleep(1);
                            }
                            while (!lock.hasQueuedThreads() || other.getState() != Thread.State.WAITING) Thread.sleep(1);
                            lock.unlock();
                        }
                        case "count" -> {
                            for (int i = 0; i < 1000; i++) {
                                try { sum += (short) (7 / (i % 10)); } catch (ArithmeticException e) { sum = step(sum); }
                            }
                        }
                        case "links" -> { for (int i = 0; i < 1234; i++) kept = new Link((Link) kept, i); }
                        case "fill" -> { for (Link link = null; ; ) link = new Link(link, 0); }
                        default -> {
                            Thread.sleep(100);
                            System.out.println("ready");
                            if (args[0].equals("throw")) throw new IllegalStateException();
                            if (args[0].equals("exit")) System.exit(3);
                            Thread.sleep(60_000);
                        }
                    }
                }
            }
            """;

    @TempDir
    static Path work;

    @BeforeAll
    static void compile() throws IOException {
        Tools.compile(work, "Watched", PROGRAM);
    }

    private static Run belljar(String line) {
        return Run.of(Installation.belljar(work, line.split(" ")));
    }

    private static long weightOf(String file, String frame) throws IOException {
        return Files.readAllLines(work.resolve(file)).stream()
                .filter(line -> line.contains(frame))
                .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    private static double shareOf(String file, String frame, String otherFrame) throws IOException {
        return (double) weightOf(file, frame) / (weightOf(file, frame) + weightOf(file, otherFrame));
    }

    /** Defines a class whose main method is the given code. */
    private static void generate(String name, Consumer<MethodVisitor> body) throws IOException {
        ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.visit(Opcodes.V21, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
        MethodVisitor main =
                type.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "main", "([Ljava/lang/String;)V", null, null);
        body.accept(main);
        main.visitMaxs(0, 0);
        Files.write(work.resolve(name + ".class"), type.toByteArray());
    }

    @ParameterizedTest
    @CsvSource({"-Xint,interpreted", "-Xmixed,compiled|inlined"})
    void aKnownSplitOfTimeIsFound(String engine, String tier) throws IOException {
        String summary = belljar("profile -o split.collapsed " + engine + " Watched split")
                .succeeded();
        assertThat(summary).containsPattern("Watched.work +(" + tier + ") +10 ").contains("Compiler:", "Collector:");
        assertThat(shareOf("split.collapsed", "Watched.major", "Watched.minor")).isCloseTo(0.75, within(0.1));
    }

    @Test
    void allocationIsChargedToItsSiteAndClass() throws IOException {
        belljar("profile --event alloc -Xmx64m -o alloc.collapsed Watched allocate")
                .succeeded();
        assertThat(shareOf("alloc.collapsed", "Watched.big", "Watched.small")).isCloseTo(0.75, within(0.05));
        assertThat(weightOf("alloc.collapsed", "long[]")).isCloseTo(200_000_000L, within(50_000_000L));
    }

    @Test
    void waitsForLocksAreSampledAndOtherWaitsAreNot() {
        assertThat(belljar("profile --event lock --top 30 Watched contend").succeeded())
                .contains("Watched.onMonitor", "Watched.onLock", "ReentrantLock$NonfairSync")
                .doesNotContain("sleep");
    }

    @Test
    void exactCountsStopAtAnException() {
        assertThat(belljar("profile --exact --top 5000 Watched count").succeeded())
                .containsPattern("Watched.step\\(J\\)J +100 ")
                .containsPattern("\ni2s +900 ");
    }

    @ParameterizedTest
    @CsvSource({"throw,1", "exit,3"})
    void theProfileSurvivesTheEnding(String ending, int status) throws IOException {
        assertThat(belljar("profile -e wall -o " + ending + ".collapsed Watched " + ending)
                        .status())
                .isEqualTo(status);
        assertThat(weightOf(ending + ".collapsed", "Thread.sleep")).isPositive();
    }

    @Test
    void theProfileSurvivesASignal() throws IOException, InterruptedException {
        Process process = Installation.belljar(
                        work, "profile", "-e", "wall", "-o", "signal.collapsed", "Watched", "wait")
                .start();
        try (BufferedReader output = process.inputReader()) {
            assertThat(output.readLine()).isEqualTo("ready");
            process.toHandle().destroy();
            assertThat(output.lines()).anyMatch(line -> line.startsWith("Elapsed time"));
            assertThat(process.waitFor()).isEqualTo(143);
        } finally {
            process.destroyForcibly();
        }
        assertThat(weightOf("signal.collapsed", "Thread.sleep")).isPositive();
    }

    @Test
    void theTimelineNestsAndShowsCollections() throws IOException {
        belljar("profile -Xmx64m -o timeline.json Watched allocate").succeeded();
        Map<Integer, Deque<String>> open = new HashMap<>();
        Set<String> categories = new HashSet<>();
        for (JsonElement element : JsonParser.parseString(Files.readString(work.resolve("timeline.json")))
                .getAsJsonObject()
                .getAsJsonArray("traceEvents")) {
            JsonObject event = element.getAsJsonObject();
            Deque<String> stack = open.computeIfAbsent(event.get("tid").getAsInt(), _ -> new ArrayDeque<>());
            switch (event.get("ph").getAsString()) {
                case "B" -> stack.push(event.get("name").getAsString());
                case "E" -> assertThat(stack.pop()).isEqualTo(event.get("name").getAsString());
                default -> {}
            }
            categories.add(event.has("cat") ? event.get("cat").getAsString() : "");
        }
        assertThat(open.values()).allMatch(Deque::isEmpty);
        assertThat(categories).contains("interpreted", "collection", "compilation");
    }

    @Test
    void markupInANameStaysText() throws IOException {
        String name = "<!--<script>'\\";
        generate(name, main -> {
            main.visitLdcInsn(100L);
            main.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/Thread", "sleep", "(J)V", false);
            main.visitInsn(Opcodes.RETURN);
        });
        generate("Caller", main -> {
            main.visitInsn(Opcodes.ACONST_NULL);
            main.visitMethodInsn(Opcodes.INVOKESTATIC, name, "main", "([Ljava/lang/String;)V", false);
            main.visitInsn(Opcodes.RETURN);
        });
        belljar("profile -e wall -o markup.html Caller").succeeded();
        assertThat(Files.readString(work.resolve("markup.html")))
                .contains("!--\\x3cscript>\\'\\\\.main")
                .doesNotContain("<!--<");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "profile -o missing/p.html Watched exit|cannot write missing/p.html",
                "profile -o p.svg Watched exit|end it in .html",
                "profile --exact -e wall Watched exit|--exact takes no samples",
                "profile|needs a main class",
                "inspect Watched exit|inspect needs --class",
                "inspect --method main Watched exit|is not a method",
                "inspect --heap-dump missing/h.hprof Watched exit|cannot write missing/h.hprof",
                "inspect --class Missing|cannot load Missing",
                "inspect --method Watched.missing Watched links|declares no method named missing"
            })
    void aBadRequestIsRefusedByName(String line, String complaint) {
        Run run = belljar(line);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(complaint);
    }

    @Test
    void classesAreListedAndJudgedWithoutRunning() throws IOException {
        generate("Unverifiable", main -> {
            main.visitInsn(Opcodes.ICONST_0);
            main.visitInsn(Opcodes.ATHROW);
        });
        assertThat(belljar("inspect --class Watched --class Unverifiable").succeeded())
                .containsSubsequence(
                        "State: loaded",
                        "Verifier: accepted",
                        "static step(J)J",
                        "lushr",
                        "Verifier: rejected, java.lang.VerifyError",
                        "athrow");
    }

    @Test
    void loadersFormATree() {
        assertThat(belljar("inspect --loaders Watched links").succeeded())
                .containsPattern(
                        "\n  'bootstrap': \\d+ classes\n    'platform': \\d+ class(es)?\n      'app': 2 classes\n");
    }

    @Test
    void aMethodShowsItsProfile() {
        assertThat(belljar("inspect -Xint --method Watched::main Watched count").succeeded())
                .contains("entered once", "looped 1,000 times", "called Watched.step 100 times", "has thrown");
    }

    @Test
    void aCompiledMethodShowsItsInliningAndItsHostCode() {
        assertThat(belljar("inspect --method Watched.work --method Watched.step Watched hot")
                        .succeeded())
                .containsSubsequence(
                        "bytes of host code",
                        "Watched.step(J)J: inlined",
                        "Host class",
                        "lmul",
                        "Method long Watched.step(long)",
                        "Watched.work: @");
    }

    private static long linksIn(String file) throws Exception {
        Multiset<ClassData> objects = new HeapDumpReader(work.resolve(file).toFile()).parse();
        return objects.keys().stream()
                .filter(type -> type.name().equals("Watched$Link"))
                .mapToLong(objects::count)
                .sum();
    }

    @Test
    void anotherToolReadsTheHeapDump() throws Exception {
        belljar("inspect --heap-dump links.hprof Watched links").succeeded();
        assertThat(linksIn("links.hprof")).isEqualTo(1234);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(work.resolve("links.hprof"))))
                .isEqualTo("rw-------");
    }

    @Test
    void aFullHeapIsDumpedBeforeTheErrorEmptiesIt() throws Exception {
        Run run = belljar("inspect -Xmx8m --heap-dump full.hprof Watched fill");
        assertThat(run.err()).contains("OutOfMemoryError");
        assertThat(linksIn("full.hprof")).isGreaterThan(100_000);
    }
}
