package dev.belljar.vm.runtime;

import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestException;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.misc.Signal;

/** Passes the process's signals to the guest's handlers. A VM that does not own its process handles none. */
public final class GuestSignals implements Signal.Handler {
    private static final long REFUSED = -1;
    private static final long DEFAULT = 0;
    private static final long IGNORE = 1;
    private static final long JAVA_HANDLER = 2;

    private final Vm vm;
    private final Map<Integer, Signal> byNumber = new HashMap<>();

    GuestSignals(Vm vm) {
        this.vm = vm;
    }

    /** The number of the signal with this name, or -1. */
    public synchronized int find(String name) {
        try {
            Signal signal = new Signal(name);
            byNumber.put(signal.getNumber(), signal);
            return signal.getNumber();
        } catch (IllegalArgumentException unknown) {
            return -1;
        }
    }

    /** Sets what a signal does, and returns what it did before. */
    public synchronized long install(int number, long action) {
        Signal signal = byNumber.get(number);
        if (signal == null || !vm.options().ownsProcess()) {
            return REFUSED;
        }
        try {
            Signal.Handler old = Signal.handle(signal, action == DEFAULT ? SIG_DFL : action == IGNORE ? SIG_IGN : this);
            return old == this ? JAVA_HANDLER : old == SIG_IGN ? IGNORE : DEFAULT;
        } catch (IllegalArgumentException takenByTheHost) {
            return REFUSED;
        }
    }

    @Override
    public void handle(Signal signal) {
        deliver(signal.getNumber());
    }

    /** The library starts a thread for the handler, so the one that tells it ends at once. */
    public void deliver(int number) {
        if (vm.isStopping()) {
            return;
        }
        vm.threads()
                .create("Signal Dispatcher", vm.options().stackBytes(), thread -> {
                    try {
                        vm.lifeCycle().attach(thread, "Signal Dispatcher");
                        Calls.invokeStatic(thread, "jdk/internal/misc/Signal", "dispatch", "(I)V", number);
                        vm.lifeCycle().detach(thread);
                    } catch (GuestException e) {
                        vm.log(
                                "signal",
                                "Signal " + number + " was lost to a "
                                        + vm.classes().of(thread.takePendingException()));
                    }
                })
                .start();
    }
}
