package dev.belljar.cli.measure;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How long JMH runs one benchmark on one engine. A part that is null is left to the benchmark's own annotations. */
public record Schedule(
        @Nullable Integer forks,
        @Nullable Integer warmups,
        @Nullable Integer iterations,
        @Nullable Duration iterationTime) {

    public Schedule orElse(Schedule defaults) {
        return new Schedule(
                forks == null ? defaults.forks : forks,
                warmups == null ? defaults.warmups : warmups,
                iterations == null ? defaults.iterations : iterations,
                iterationTime == null ? defaults.iterationTime : iterationTime);
    }

    List<String> toJmhArguments() {
        List<String> arguments = new ArrayList<>();
        if (forks != null) {
            arguments.addAll(List.of("-f", forks.toString()));
        }
        if (warmups != null) {
            arguments.addAll(List.of("-wi", warmups.toString()));
        }
        if (iterations != null) {
            arguments.addAll(List.of("-i", iterations.toString()));
        }
        if (iterationTime != null) {
            String time = iterationTime.toMillis() + "ms";
            arguments.addAll(List.of("-w", time, "-r", time));
        }
        return arguments;
    }
}
