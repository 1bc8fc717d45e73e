package dev.belljar.api;

import org.jspecify.annotations.Nullable;

/** How a guest program ended. */
public sealed interface Outcome {
    /**
     * The program ran to its end.
     *
     * @param status what {@code java} would exit with: 0 once the last thread has ended, 1 after an uncaught exception
     *     in {@code main} or a failure to find it, or the argument of {@code System.exit}
     */
    record Exited(int status) implements Outcome {}

    /** The VM was closed before the program had ended. No shutdown hook or {@code finally} block has run. */
    record Closed() implements Outcome {}

    /**
     * Belljar could not go on, through a bug of its own or something it does not support.
     *
     * @param message what went wrong, and in which guest frames
     * @param bug the host exception behind it, or null if Belljar stopped on purpose
     */
    record Failed(String message, @Nullable Throwable bug) implements Outcome {}
}
