package dev.belljar.vm.verifier;

/**
 * Bounds what one class may cost. A few bytes of a crafted file can ask for a whole frame to be compared or kept, so
 * each step that is not paid for by bytes of input is counted here.
 */
final class Budget {
    private static final long MAX_STEPS = 1 << 29;
    private static final long MAX_SLOTS_KEPT = 1 << 24;
    private static final long MAX_NAME_CHARACTERS = 1 << 25;

    private long steps;
    private long slotsKept;
    private long nameCharacters;

    void spend(int count) {
        steps += count;
        if (steps > MAX_STEPS) {
            throw tooComplex("The class needs more than " + MAX_STEPS + " steps");
        }
    }

    void startMethod() {
        slotsKept = 0;
    }

    /** Counts slots of frames that stay in memory until the method is done. */
    void keep(int slots) {
        spend(slots);
        slotsKept += slots;
        if (slotsKept > MAX_SLOTS_KEPT) {
            throw tooComplex("The method's frames need more than " + MAX_SLOTS_KEPT + " slots");
        }
    }

    void keepName(String name) {
        nameCharacters += name.length();
        if (nameCharacters > MAX_NAME_CHARACTERS) {
            throw tooComplex("The class's type names need more than " + MAX_NAME_CHARACTERS + " characters");
        }
    }

    private static Violation tooComplex(String reason) {
        return new Violation("Too complex to verify", reason);
    }
}
