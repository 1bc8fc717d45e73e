package dev.belljar.cli.launch;

import com.google.gson.GsonBuilder;
import dev.belljar.api.Belljar;
import dev.belljar.api.BelljarBuilder;
import dev.belljar.api.Engine;
import dev.belljar.api.Outcome;
import dev.belljar.api.Program;
import dev.belljar.cli.support.HostJvm;
import dev.belljar.cli.support.OutputFile;
import dev.belljar.cli.support.UserError;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Runs a guest program as {@code java} would. */
public final class Launcher {
    /** sysexits.h: an internal software error. */
    private static final int VM_FAILED = 70;

    /** What timeout(1) exits with. */
    private static final int STOPPED = 124;

    private static final int HOST_FRAMES_REPORTED = 16;

    private Launcher() {}

    /** Returns the exit status. The VM is left open, since the process is about to end. */
    public static int run(List<String> words) {
        LaunchLine line = new LaunchLine(words, System.getenv("CLASSPATH"));
        printNotes(line);
        for (Inquiry inquiry : line.inquiries()) {
            inquiry.answer(line.options().engine());
            if (inquiry.endsRun()) {
                return 0;
            }
        }
        Program program = line.program();
        if (program == null) {
            System.err.print(Inquiry.usage());
            return 1;
        }
        return execute(line, build(builderFor(line, program), program));
    }

    /** Reads the words that a subcommand leaves to the launcher. */
    public static LaunchLine parseForSubcommand(List<String> words) {
        LaunchLine line = new LaunchLine(words, System.getenv("CLASSPATH"));
        for (Inquiry inquiry : line.inquiries()) {
            if (inquiry.endsRun()) {
                throw new UserError(inquiry.option() + " cannot follow a command");
            }
            inquiry.answer(line.options().engine());
        }
        return line;
    }

    /** Makes the VM of a plain run, for a subcommand to watch. */
    public static Belljar prepare(LaunchLine line, Program program, boolean interpreterOnly) {
        printNotes(line);
        BelljarBuilder builder = builderFor(line, program);
        return build(interpreterOnly ? builder.engine(Engine.INTERPRETED) : builder, program);
    }

    private static BelljarBuilder builderFor(LaunchLine line, Program program) {
        BelljarBuilder builder = line.options().toBuilder();
        boolean sandboxed = line.options().sandbox().sandboxed();
        // A sandbox may read the class path that it is told of, and a source file needs none.
        if (sandboxed ? program.kind() == Program.Kind.CLASS : line.impliesClassPath(program.kind())) {
            builder.property("java.class.path", line.classPath());
        }
        return sandboxed ? builder.inheritStreams() : builder.ownProcess();
    }

    private static void printNotes(LaunchLine line) {
        for (String note : line.options().notes()) {
            System.err.println("belljar: " + note);
        }
    }

    /** Runs the VM, and returns the exit status. */
    public static int execute(LaunchLine line, Belljar vm) {
        String statisticsFile = line.options().statisticsFile();
        OutputFile statistics = statisticsFile == null ? null : new OutputFile(statisticsFile);
        Outcome outcome = vm.run();
        if (statistics != null) {
            statistics.write(new GsonBuilder().setPrettyPrinting().create().toJson(vm.statistics()) + "\n");
        }
        if (outcome instanceof Outcome.Exited exited) {
            return exited.status();
        }
        if (outcome instanceof Outcome.Returned || outcome instanceof Outcome.Threw) {
            return outcome instanceof Outcome.Threw ? 1 : 0;
        }
        if (outcome instanceof Outcome.Stopped stopped) {
            System.err.println("belljar: " + line.options().sandbox().describe(stopped.limit()));
            return STOPPED;
        }
        Outcome.Failed failure = (Outcome.Failed) outcome;
        System.err.println("belljar: " + failure.message());
        if (failure.bug() != null) {
            printInnermost(failure.bug());
        }
        return VM_FAILED;
    }

    private static void printInnermost(Throwable bug) {
        StackTraceElement[] frames = bug.getStackTrace();
        bug.setStackTrace(Arrays.copyOf(frames, Math.min(frames.length, HOST_FRAMES_REPORTED)));
        bug.printStackTrace(System.err);
    }

    private static Belljar build(BelljarBuilder builder, Program program) {
        if (program.kind() == Program.Kind.JAR && !new File(program.name()).isFile()) {
            String why = new File(program.name()).exists() ? "it is not a file" : "no such file";
            throw new UserError("cannot read the jar " + program.name() + ": " + why);
        }
        try {
            String image = System.getProperty(HostJvm.BOOT_IMAGE);
            if (image != null) {
                builder.bootImage(Path.of(image));
            }
            return builder.build(program);
        } catch (IllegalStateException | IllegalArgumentException unsuitable) {
            throw new UserError(String.valueOf(unsuitable.getMessage()));
        }
    }
}
