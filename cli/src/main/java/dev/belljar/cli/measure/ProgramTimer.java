package dev.belljar.cli.measure;

import dev.belljar.benchmarks.Contender;
import dev.belljar.benchmarks.Suite;
import dev.belljar.benchmarks.guest.MainRepeater;
import dev.belljar.cli.report.Measurement;
import dev.belljar.cli.support.Child;
import dev.belljar.cli.support.Durations;
import dev.belljar.cli.support.HostJvm;
import dev.belljar.cli.support.Scratch;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Times one program on one JVM after another: once as a whole process, then over and over in a second process. */
public final class ProgramTimer {
    private static final int DIGEST_BYTES_SHOWN = 8;

    private final Subject subject;
    private final Duration time;
    private final Duration timeout;
    private final Scratch scratch;
    private @Nullable RunHistory interpreted;

    public ProgramTimer(Subject subject, Duration time, Duration timeout, Scratch scratch) {
        this.subject = subject;
        this.time = time;
        this.timeout = timeout;
        this.scratch = scratch;
    }

    /** The JIT gets a break-even point if the interpreter was measured before it. */
    public Measurement measure(Jvm jvm, Progress progress) throws InterruptedException {
        try {
            Child first = Child.run(
                    HostJvm.join(jvm.command(), subject.launch(), subject.arguments()), scratch, true, timeout);
            if (first.status() != 0) {
                return Measurement.failed(subject.name(), jvm.label(), first.trouble());
            }
            progress.advance(first.seconds() / (first.seconds() + time.toMillis() / 1e3));
            return repeat(jvm, first.seconds(), "output " + digest(first.output()));
        } catch (IOException e) {
            return Measurement.failed(subject.name(), jvm.label(), String.valueOf(e.getMessage()));
        }
    }

    private Measurement repeat(Jvm jvm, double firstSeconds, String result) throws IOException, InterruptedException {
        Path samples = scratch.file("samples");
        Files.deleteIfExists(samples);
        List<String> repeater = List.of(
                "-cp",
                subject.classPath() + File.pathSeparator + Suite.location(),
                MainRepeater.class.getName(),
                samples.toString(),
                Long.toString(time.toMillis()),
                subject.mainClass());
        Child repeated = Child.run(
                HostJvm.join(jvm.command(), subject.manifestOptions(), repeater, subject.arguments()),
                scratch,
                false,
                timeout.plus(time));
        if (!Files.exists(samples)) {
            String why = repeated.status() == 0 ? "it calls System.exit" : troubleInMain(repeated);
            String note = "no warm figures, since main cannot be run repeatedly: " + why;
            return new Measurement(
                    subject.name(), jvm.label(), null, null, firstSeconds, null, result, List.of(), null, note);
        }
        RunHistory history =
                new RunHistory(ByteBuffer.wrap(Files.readAllBytes(samples)).asLongBuffer());
        Measurement.BreakEven breakEven = null;
        String note = null;
        if (jvm.label().equals(Contender.INTERPRETER.label())) {
            interpreted = history;
        } else if (jvm.label().equals(Contender.JIT.label()) && interpreted != null) {
            breakEven = history.breakEvenAgainst(interpreted);
            note = breakEven == null ? "compiling had not paid off after " + Durations.describe(time) : null;
        }
        return new Measurement(
                subject.name(),
                jvm.label(),
                history.warmThroughput(),
                null,
                firstSeconds,
                breakEven,
                result,
                history.curve(),
                null,
                note);
    }

    /** The repeater calls {@code main} by reflection, which wraps what it throws. */
    private static String troubleInMain(Child repeated) throws IOException {
        String cause = "Caused by: ";
        return Child.firstLine(repeated.errors(), line -> line.startsWith(cause))
                .map(line -> line.substring(cause.length()))
                .orElse(repeated.trouble());
    }

    private static String digest(Path file) throws IOException {
        try (DigestInputStream in =
                new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
            in.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(in.getMessageDigest().digest(), 0, DIGEST_BYTES_SHOWN);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
