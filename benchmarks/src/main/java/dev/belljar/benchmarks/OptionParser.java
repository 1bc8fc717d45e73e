package dev.belljar.benchmarks;

import dev.belljar.api.BelljarBuilder;
import java.util.List;

/** A service that reads {@code java}-style VM options. The command line provides it. */
public interface OptionParser {
    BelljarBuilder parse(List<String> options);
}
