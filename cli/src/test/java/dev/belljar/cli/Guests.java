package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.api.Belljar;
import dev.belljar.api.BelljarBuilder;
import dev.belljar.api.Outcome;
import dev.belljar.cli.support.HostJvm;
import dev.belljar.cli.support.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The programs in {@code src/test/sandbox}, compiled once, and a boot image that makes their VMs quick to start. */
final class Guests {
    static final Path SOURCES = Path.of("src/test/sandbox");
    static final Path CLASSES;
    private static final Path IMAGE;

    static {
        try (Stream<Path> files = Files.list(SOURCES)) {
            CLASSES = new Scratch().file("classes");
            IMAGE = CLASSES.resolveSibling("image");
            Tools.run(
                    "javac",
                    HostJvm.join(
                            List.of("-proc:none", "-nowarn", "-d", CLASSES.toString()),
                            files.filter(Files::isRegularFile)
                                    .map(Path::toString)
                                    .toList()));
            Belljar.builder().writeBootImage(IMAGE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Guests() {}

    static BelljarBuilder booting() {
        return Belljar.builder().classPath(List.of(CLASSES));
    }

    static BelljarBuilder builder() {
        return booting().bootImage(IMAGE);
    }

    /** The exception's class and message. */
    static String thrown(Outcome outcome) {
        assertThat(outcome).isInstanceOf(Outcome.Threw.class);
        return ((Outcome.Threw) outcome).className() + ": " + ((Outcome.Threw) outcome).message();
    }
}
