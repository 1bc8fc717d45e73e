package dev.belljar.cli.launch;

import com.google.gson.GsonBuilder;
import dev.belljar.api.Belljar;
import dev.belljar.api.Outcome;
import dev.belljar.api.Program;
import dev.belljar.cli.support.OutputFile;
import dev.belljar.cli.support.UserError;
import java.io.File;
import java.util.List;

/** Runs a guest program as {@code java} would. */
public final class Launcher {
    /** sysexits.h: an internal software error. */
    private static final int VM_FAILED = 70;

    private Launcher() {}

    /** Returns the exit status. The VM is left open, since the process is about to end. */
    public static int run(List<String> words) {
        LaunchLine line = new LaunchLine(words, System.getenv("CLASSPATH"));
        for (String note : line.options().notes()) {
            System.err.println("belljar: " + note);
        }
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
        return execute(line.options(), program);
    }

    private static int execute(VmFlags options, Program program) {
        if (program.kind() == Program.Kind.JAR && !new File(program.name()).isFile()) {
            throw new UserError("cannot read the jar " + program.name() + ": no such file");
        }
        String statisticsFile = options.statisticsFile();
        OutputFile statistics = statisticsFile == null ? null : new OutputFile(statisticsFile);
        Belljar vm = build(options, program);
        Outcome outcome = vm.run();
        if (statistics != null) {
            statistics.write(new GsonBuilder().setPrettyPrinting().create().toJson(vm.statistics()) + "\n");
        }
        if (outcome instanceof Outcome.Exited exited) {
            return exited.status();
        }
        Outcome.Failed failure = (Outcome.Failed) outcome;
        System.err.println("belljar: " + failure.message());
        if (failure.bug() != null) {
            failure.bug().printStackTrace(System.err);
        }
        return VM_FAILED;
    }

    private static Belljar build(VmFlags options, Program program) {
        try {
            return options.toBuilder().ownProcess().build(program);
        } catch (IllegalStateException | IllegalArgumentException unsuitable) {
            throw new UserError(String.valueOf(unsuitable.getMessage()));
        }
    }
}
