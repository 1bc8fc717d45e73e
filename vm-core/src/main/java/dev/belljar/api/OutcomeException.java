package dev.belljar.api;

/** A value was wanted of a guest that did not return one. */
public final class OutcomeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Outcome outcome;

    OutcomeException(Outcome outcome) {
        super(
                outcome instanceof Outcome.Threw threw
                        ? "The guest threw " + threw.trace().strip()
                        : "The guest did not return: " + outcome);
        this.outcome = outcome;
    }

    /** What the guest did instead. */
    public Outcome outcome() {
        return outcome;
    }
}
