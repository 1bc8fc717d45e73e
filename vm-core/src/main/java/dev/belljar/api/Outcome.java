package dev.belljar.api;

import org.jspecify.annotations.Nullable;

/** How a guest's program, or a call of one of its methods, ended. After {@link Exited}, {@link Stopped} or {@link Failed} the VM runs nothing more. */
public sealed interface Outcome {
    /**
     * The value of a {@link Returned}.
     *
     * @throws OutcomeException if this is any other outcome
     */
    default @Nullable Object value() {
        throw new OutcomeException(this);
    }

    /**
     * The method returned; or {@code main} did, and the last thread has ended.
     *
     * @param value null for void; a copy of a primitive, a string or an array of them; or else a {@link GuestObject}
     */
    record Returned(@Nullable Object value) implements Outcome {}

    /**
     * The method threw; or {@code main} did, and the last thread has ended. The texts are the guest's own.
     *
     * @param className the binary name of the exception's class
     * @param message its message, up to 65,536 characters
     * @param trace the exception and its causes, with their guest frames
     */
    record Threw(String className, @Nullable String message, String trace) implements Outcome {}

    /**
     * The guest called {@code System.exit}, as its launcher also does if it cannot find {@code main}.
     *
     * @param status the argument
     */
    record Exited(int status) implements Outcome {}

    /**
     * The guest was stopped. No shutdown hook or {@code finally} block has run.
     *
     * @param limit by what
     */
    record Stopped(Limit limit) implements Outcome {}

    /**
     * Belljar could not go on, through a bug of its own or something it does not support.
     *
     * @param message what went wrong, and in which guest frames
     * @param bug the host exception behind it, or null if Belljar stopped on purpose
     */
    record Failed(String message, @Nullable Throwable bug) implements Outcome {}
}
