package dev.belljar.cli.support;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A process that has been run to its end, with no input and its output in files. */
public record Child(int status, double seconds, Path output, Path errors) {
    /** What the JVMs say on standard error when nothing has gone wrong. */
    private static final Pattern REMARK = Pattern.compile("^(WARNING|(NOTE: )?Picked up |belljar: ignoring )");

    /** The files of the previous child in the same scratch directory are overwritten. */
    public static Child run(List<String> command, Scratch scratch, boolean keepOutput, Duration limit)
            throws IOException, InterruptedException {
        Path output = keepOutput ? scratch.file("stdout") : Path.of("/dev/null");
        Path errors = scratch.file("stderr");
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> kill(process)));
        process.getOutputStream().close();
        if (!process.waitFor(limit)) {
            kill(process);
            throw new IOException("it did not end within " + Durations.describe(limit));
        }
        return new Child(process.exitValue(), (System.nanoTime() - start) / 1e9, output, errors);
    }

    private static void kill(Process process) {
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    /** The exit status, with the first line of standard error that is more than a warning. */
    public String trouble() throws IOException {
        return "exit " + status
                + firstLine(errors, REMARK.asPredicate().negate())
                        .map(line -> ", " + line)
                        .orElse("");
    }

    public static Optional<String> firstLine(Path file, Predicate<String> wanted) throws IOException {
        // Unlike Files.lines, this reader lets malformed bytes through.
        try (BufferedReader reader =
                new BufferedReader(new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
            return reader.lines().filter(line -> !line.isBlank()).filter(wanted).findFirst();
        }
    }
}
