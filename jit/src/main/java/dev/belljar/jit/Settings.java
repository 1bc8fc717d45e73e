package dev.belljar.jit;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The compiler's switches, which are for testing it. Each is a host system property under {@code belljar.jit}.
 *
 * @param callThreshold the calls after which a method is compiled
 * @param loopThreshold the iterations after which a running loop is
 * @param maxCodeBytes the longest method that the host will compile
 * @param foreground whether the thread that finds code hot compiles it, and drops code that exits, so that runs repeat
 * @param trace a part of the names of the methods whose inlining decisions and graphs are logged
 */
record Settings(
        int callThreshold,
        int loopThreshold,
        int maxCodeBytes,
        Set<String> disabledPasses,
        boolean checkGraphs,
        boolean foreground,
        @Nullable String trace) {
    private static final String PREFIX = "belljar.jit.";

    static Settings fromHost() {
        String disabled = System.getProperty(PREFIX + "disable");
        return new Settings(
                Integer.getInteger(PREFIX + "calls", 1250),
                Integer.getInteger(PREFIX + "iterations", 40_000),
                Integer.getInteger(PREFIX + "maxCodeBytes", 7990),
                disabled == null ? Set.of() : Set.of(disabled.split(",")),
                Boolean.getBoolean(PREFIX + "check"),
                Boolean.getBoolean(PREFIX + "foreground"),
                System.getProperty(PREFIX + "trace"));
    }
}
