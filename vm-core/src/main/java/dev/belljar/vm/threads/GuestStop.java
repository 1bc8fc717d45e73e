package dev.belljar.vm.threads;

/** Unwinds a thread whose VM is stopping. The guest can neither catch nor delay it. */
public final class GuestStop extends Error {
    private static final long serialVersionUID = 1;

    public GuestStop() {
        super("The VM has stopped", null, false, false);
    }
}
