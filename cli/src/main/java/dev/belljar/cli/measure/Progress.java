package dev.belljar.cli.measure;

import dev.belljar.cli.support.Terminal;

/** A bar with the time left, on standard error. Without a terminal it shows nothing. */
public final class Progress implements AutoCloseable {
    private static final int WIDTH = 24;
    private static final int LONGEST_LABEL = 36;
    private static final String CLEAR_LINE = "\r\033[K";

    private final boolean visible = Terminal.isPresent();
    private final long startNanos = System.nanoTime();
    private final int steps;
    private int step = -1;
    private String label = "";

    public Progress(int steps) {
        this.steps = steps;
    }

    public void beginStep(String benchmark, String engine) {
        step++;
        label = Terminal.harmless(benchmark + " on " + engine);
        label = label.substring(Math.max(0, label.length() - LONGEST_LABEL));
        advance(0);
    }

    /** {@code part} is how much of the current step is done, from 0 to 1. */
    void advance(double part) {
        if (!visible) {
            return;
        }
        double done = (step + part) / steps;
        int filled = (int) (done * WIDTH);
        long secondsLeft = Math.round((System.nanoTime() - startNanos) / 1e9 * (1 - done) / done);
        String left = done == 0 ? "" : "%d:%02d left  ".formatted(secondsLeft / 60, secondsLeft % 60);
        System.err.print(CLEAR_LINE + "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + left + label);
    }

    @Override
    public void close() {
        if (visible) {
            System.err.print(CLEAR_LINE);
        }
    }
}
