package dev.belljar.vm.threads;

/** Unwinds host frames while a guest exception is thrown. The exception itself is pending in its thread. */
public final class GuestException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** It has no state, so one serves every thread. */
    @SuppressWarnings("StaticAssignmentOfThrowable")
    public static final GuestException PENDING = new GuestException();

    private GuestException() {
        super("A guest exception is pending", null, false, false);
    }
}
