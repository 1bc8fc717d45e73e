package dev.belljar.cli.command;

import dev.belljar.api.Belljar;
import dev.belljar.api.ExactCounts;
import dev.belljar.api.Profile;
import dev.belljar.api.Program;
import dev.belljar.cli.launch.LaunchLine;
import dev.belljar.cli.launch.Launcher;
import dev.belljar.cli.profile.ProfileFile;
import dev.belljar.cli.profile.ProfileSummary;
import dev.belljar.cli.support.Terminal;
import dev.belljar.cli.support.UserError;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "profile",
        description = "Run a program and show where it spends its time, allocates or waits for locks.",
        customSynopsis = "belljar profile [options] [VM options] (CLASS | -jar FILE | FILE.java) [arguments]",
        preprocessor = LaunchingCommand.LaunchWordFilter.class)
final class ProfileCommand extends LaunchingCommand {
    private static final Duration DEFAULT_INTERVAL = Duration.ofMillis(2);

    @Option(
            names = {"-e", "--event"},
            paramLabel = "EVENT",
            description = "What to sample: cpu (default), wall, alloc or lock.")
    Profile.@Nullable Event event;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description =
                    "Write a flame graph (.html), collapsed stacks (.collapsed) or a Perfetto timeline (.json). May be repeated.")
    List<Path> outputs = new ArrayList<>();

    @Option(names = "--interval", paramLabel = "TIME", description = "The mean time between samples (default: 2ms).")
    @Nullable
    Duration interval;

    @Option(names = "--top", paramLabel = "N", description = "How many rows each table has (default: 15).")
    int top = 15;

    @Option(
            names = "--exact",
            description = "Count every call and opcode instead of sampling. Runs in the interpreter, slowly.")
    boolean exact;

    @Override
    boolean takesProgram() {
        return true;
    }

    /** The exit status is the program's. */
    @Override
    public Integer call() {
        LaunchLine line = launchLine();
        Program program = line.program();
        if (program == null) {
            throw new UserError("profile needs a main class, a jar or a source file");
        }
        if (top < 1) {
            throw new UserError("--top must be at least 1");
        }
        if (exact && (event != null || interval != null || !outputs.isEmpty())) {
            throw new UserError(
                    "--exact takes no samples, so it cannot be combined with --event, --interval or --output");
        }
        List<ProfileFile> files =
                outputs.stream().map(path -> new ProfileFile(path.toString())).toList();
        Belljar vm = Launcher.prepare(line, program, exact);
        ProfileSummary summary = new ProfileSummary(top, Terminal.wantsColour());
        if (exact) {
            Supplier<ExactCounts> counts = vm.countExactly();
            int status = Launcher.execute(line, vm);
            System.out.print(summary.of(counts.get()));
            return status;
        }
        Supplier<Profile> recording = vm.profile(
                Objects.requireNonNullElse(event, Profile.Event.CPU),
                Objects.requireNonNullElse(interval, DEFAULT_INTERVAL));
        int status = Launcher.execute(line, vm);
        Profile profile = recording.get();
        System.out.print(summary.of(profile, vm.statistics()));
        files.forEach(file -> file.write(profile));
        return status;
    }
}
