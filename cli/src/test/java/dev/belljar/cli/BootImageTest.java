package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.api.Belljar;
import dev.belljar.api.BelljarBuilder;
import dev.belljar.api.Engine;
import dev.belljar.api.ModuleOption;
import dev.belljar.api.Outcome;
import dev.belljar.api.Program;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A VM that starts from an image does just what one does that boots, and boots whenever it might not. */
class BootImageTest {
    @TempDir
    static Path work;

    private static Path image;

    /** What a guest printed, and how many classes it found loaded or had to load. */
    private record Result(String output, long classes) {}

    @BeforeAll
    static void writeImage() throws IOException {
        Tools.compile(work.resolve("classes"), "Guest", """
                record Point(int x) {}

                void main() throws Exception {
                    IO.println(new TreeMap<>(System.getProperties()));
                    IO.println(new File("a").getAbsolutePath() + " " + Path.of("a").toAbsolutePath());
                    IO.println(new Thread().threadId() > Thread.currentThread().threadId());
                    IO.println(Stream.of(new Point(1)).map(Point::toString).toList());
                    IO.println(Integer.valueOf(500) == Integer.valueOf(500));
                    IO.println("user.dir" == new String("user.dir").intern());
                    IO.println(String.class.getPackage() + " " + String.class.desiredAssertionStatus());
                    IO.println(String.class.getDeclaredField("value").trySetAccessible());
                    IO.println(ByteBuffer.allocateDirect(40 << 20).capacity());
                    var queue = new ReferenceQueue<>();
                    var weak = new WeakReference<>(new Object(), queue);
                    System.gc();
                    IO.println(queue.remove() == weak);
                }""");
        image = work.resolve("boot.image");
        builder().maxHeapBytes(32 << 20).writeBootImage(image);
    }

    private static BelljarBuilder builder() {
        return Belljar.builder()
                .allowAllAccess()
                .engine(Engine.INTERPRETED)
                .classPath(List.of(work.resolve("classes")));
    }

    private static Result run(BelljarBuilder builder) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try (Belljar vm = builder.output(output).errorOutput(output).build(Program.ofClass("Guest", "argument"))) {
            assertThat(vm.run()).as("%s", output).isEqualTo(new Outcome.Returned(null));
            return new Result(
                    output.toString(StandardCharsets.UTF_8), vm.statistics().classesLoaded());
        }
    }

    /** The warm-up's classes count as loaded, which gives a restored VM away. */
    private static void check(Path file, boolean restores, UnaryOperator<BelljarBuilder> settings) {
        Result booted = run(settings.apply(builder()));
        Result offered = run(settings.apply(builder()).bootImage(file));
        assertThat(offered.output()).isEqualTo(booted.output());
        assertThat(offered.classes() > booted.classes() + 100)
                .as("%d classes against %d", offered.classes(), booted.classes())
                .isEqualTo(restores);
    }

    @Test
    void servesARunWithSettingsOfItsOwn() {
        check(image, true, builder -> builder.property("own.setting", "value"));
    }

    @Test
    void holdsAHeapThatVerifies() {
        check(image, true, builder -> builder.gcStressBytes(64 << 10));
    }

    @Test
    void isPassedOverForSettingsThatTheLibraryReadsAsItBoots() {
        check(image, false, builder -> builder.property("java.lang.Integer.IntegerCache.high", "1000"));
        check(image, false, builder -> builder.moduleOption(ModuleOption.ADD_OPENS, "java.base/java.lang=ALL-UNNAMED"));
    }

    @Test
    void isPassedOverWhenDamaged() throws IOException {
        byte[] bytes = Files.readAllBytes(image);
        Path cut = Files.write(work.resolve("cut"), Arrays.copyOf(bytes, bytes.length / 2));
        bytes[bytes.length / 2] ^= 1;
        Result booted = run(builder());
        for (Path file : List.of(
                cut,
                Files.write(work.resolve("changed"), bytes),
                Files.createFile(work.resolve("empty")),
                work.resolve("missing"),
                work)) {
            Result offered = run(builder().bootImage(file));
            assertThat(offered.output()).as("%s", file).isEqualTo(booted.output());
        }
    }
}
