package dev.belljar.benchmarks;

import java.util.Locale;

/** What a workload is timed on. */
public enum Contender {
    /** Belljar with {@code -Xint}. */
    INTERPRETER,
    /** Belljar as it normally runs. */
    JIT,
    /** The JVM that Belljar itself runs on. */
    HOST;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
