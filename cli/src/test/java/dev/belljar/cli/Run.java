package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.cli.support.Scratch;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** What a finished process did. */
record Run(int status, String out, String err) {
    private static final Duration LIMIT = Duration.ofMinutes(Long.getLong("belljar.process.minutes", 4));

    static Run of(ProcessBuilder builder, String input) {
        try (Scratch scratch = new Scratch()) {
            Path in = Files.writeString(scratch.file("in"), input);
            Process process = builder.redirectInput(in.toFile())
                    .redirectOutput(scratch.file("out").toFile())
                    .redirectError(scratch.file("err").toFile())
                    .start();
            if (!process.waitFor(LIMIT)) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                throw new AssertionError(builder.command() + " did not end within " + LIMIT);
            }
            return new Run(process.exitValue(), text(scratch.file("out")), text(scratch.file("err")));
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static Run of(ProcessBuilder builder) {
        return of(builder, "");
    }

    /** The standard output of a run that must have succeeded. */
    String succeeded() {
        assertThat(status).as("exit status, after %s%s", out, err).isZero();
        return out;
    }

    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }
}
