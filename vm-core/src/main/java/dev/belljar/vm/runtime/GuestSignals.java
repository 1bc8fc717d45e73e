package dev.belljar.vm.runtime;

import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.ThreadDump;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import jdk.internal.misc.Signal;

/** Passes the process's signals to the guest's handlers. A VM that does not own its process handles none. */
public final class GuestSignals implements Signal.Handler {
    private static final String THREAD_NAME = "Signal Dispatcher";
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

    /** The host keeps SIGQUIT for a dump of its own threads, and lets no Java code handle it. */
    void offerThreadDumps() {
        if (vm.options().ownsProcess()) {
            Signal.handle(new Signal("USR1"), new Signal.Handler() {
                @Override
                public void handle(Signal signal) {
                    onNewThread(thread -> {
                        String dump = ThreadDump.take(thread);
                        thread.enterBlocked();
                        vm.printToGuestStream(Vm.STANDARD_OUTPUT, dump);
                    });
                }
            });
        }
    }

    @Override
    public void handle(Signal signal) {
        deliver(signal.getNumber());
    }

    /** The library starts a thread for the handler, so the one that tells it ends at once. */
    public void deliver(int number) {
        onNewThread(thread -> {
            try {
                vm.lifeCycle().attach(thread, THREAD_NAME);
                Calls.invokeStatic(thread, "jdk/internal/misc/Signal", "dispatch", "(I)V", number);
                vm.lifeCycle().detach(thread);
            } catch (GuestException e) {
                vm.log(
                        "signal",
                        "Signal " + number + " was lost to a " + vm.classes().of(thread.takePendingException()));
            }
        });
    }

    private void onNewThread(Consumer<GuestThread> body) {
        if (!vm.isStopping()) {
            vm.threads().create(THREAD_NAME, vm.options().stackBytes(), body).start();
        }
    }
}
