package dev.belljar.vm.natives.foreign;

import dev.belljar.gc.RootVisitor;
import dev.belljar.vm.heap.RootSource;
import dev.belljar.vm.runtime.Vm;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What one VM keeps for calls to and from C. It is made when the guest first needs it. */
public final class ForeignRuntime implements RootSource, AutoCloseable {
    private final NativeThreads threads;
    private final List<LastingUpcall> lasting = new ArrayList<>();
    private final Map<Long, GuestUpcall> upcalls = new ConcurrentHashMap<>();
    private volatile GuestDowncall[] downcalls = new GuestDowncall[16];

    private ForeignRuntime(Vm vm) {
        threads = new NativeThreads(vm);
    }

    public static ForeignRuntime start(Vm vm) {
        ForeignRuntime runtime = new ForeignRuntime(vm);
        vm.heap().roots().register(runtime);
        return runtime;
    }

    public NativeThreads threads() {
        return threads;
    }

    /** A C function of integer arguments that stays safe to call after the VM has closed, and then returns -1. */
    public synchronized long lastingFunction(ToLongFunction<long[]> body) {
        LastingUpcall upcall = new LastingUpcall(body);
        lasting.add(upcall);
        return new Upcall.Factory(new CallShape(0, Places.WORD_REGISTERS, "J")).functionFor(upcall, Arena.global());
    }

    /** Returns a number for it, which is never 0. */
    @SuppressWarnings("NullAway") // A free entry is null.
    synchronized int add(GuestDowncall downcall) {
        int id = 1;
        while (id < downcalls.length && downcalls[id] != null) {
            id++;
        }
        GuestDowncall[] table = id < downcalls.length ? downcalls : Arrays.copyOf(downcalls, 2 * id);
        table[id] = downcall;
        downcalls = table;
        return id;
    }

    GuestDowncall downcall(int id) {
        return downcalls[id];
    }

    @SuppressWarnings("NullAway") // Nothing looks up a freed number.
    synchronized void freeDowncall(int id) {
        downcalls[id] = null;
    }

    long add(GuestUpcall upcall) {
        long address = upcall.open();
        upcalls.put(address, upcall);
        return address;
    }

    boolean freeUpcall(long address) {
        GuestUpcall upcall = upcalls.remove(address);
        if (upcall != null) {
            upcall.close();
        }
        return upcall != null;
    }

    @Override
    public void visitRoots(RootVisitor visitor, boolean full) {
        for (GuestUpcall upcall : upcalls.values()) {
            visitor.visit(upcall.target());
        }
    }

    @Override
    public synchronized void close() {
        for (LastingUpcall upcall : lasting) {
            upcall.body = null;
        }
        for (long address : upcalls.keySet()) {
            freeUpcall(address);
        }
        threads.close();
    }

    private static final class LastingUpcall extends Upcall {
        volatile @Nullable ToLongFunction<long[]> body;

        LastingUpcall(ToLongFunction<long[]> body) {
            this.body = body;
        }

        @Override
        protected long call(double[] vectors, long[] words) {
            ToLongFunction<long[]> current = body;
            return current == null ? -1 : current.applyAsLong(words);
        }
    }
}
