package dev.belljar.vm.verifier;

import java.util.Set;

/**
 * What a VM made of a class file.
 *
 * @param error the simple name of the error, or {@link #ACCEPTED}
 * @param loaded the classes that verification asked the class's loader for
 */
record Verdict(String error, String message, Set<String> loaded) {
    static final String ACCEPTED = "accepted";

    boolean isAccepted() {
        return error.equals(ACCEPTED);
    }

    @Override
    public String toString() {
        return isAccepted() ? ACCEPTED : error + ": " + message;
    }
}
