package dev.belljar.cli.launch;

import dev.belljar.api.BelljarBuilder;
import dev.belljar.benchmarks.OptionParser;
import java.util.List;

/** Lets a benchmark's fork set up its VM from the options of a plain run. */
public final class LauncherOptionParser implements OptionParser {
    @Override
    public BelljarBuilder parse(List<String> options) {
        return new LaunchLine(options, null).options().toBuilder();
    }
}
