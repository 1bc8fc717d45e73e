package dev.belljar.vm.embedding;

import org.jspecify.annotations.Nullable;

/** The host's side of a call has gone wrong. No guest code has been cut short by it. */
final class BadCallException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    BadCallException(@Nullable String message) {
        super(message);
    }
}
