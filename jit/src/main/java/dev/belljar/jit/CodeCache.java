package dev.belljar.jit;

import dev.belljar.gc.Liveness;
import dev.belljar.jit.runtime.Compilation;
import dev.belljar.vm.heap.RootSource;
import dev.belljar.vm.interpreter.InterpretedCode;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.runtime.LogTopic;
import dev.belljar.vm.runtime.Vm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * The compiled code that is in use. Past its size limit it evicts the oldest, which is compiled again if it is still hot.
 * Code that is no longer in use is freed once a collection has found it on no stack.
 */
final class CodeCache implements RootSource {
    private final Vm vm;
    private final Set<Unit> installed = new LinkedHashSet<>();
    private final List<Compilation> retired = new ArrayList<>();
    private long usedBytes;

    CodeCache(Vm vm) {
        this.vm = vm;
    }

    synchronized long usedBytes() {
        return usedBytes;
    }

    synchronized void install(Unit unit, Unit.Result result) {
        retire(unit);
        for (long constant : result.compilation().constants()) {
            vm.heap().roots().keepUntilFullCollection(constant);
        }
        usedBytes += result.classBytes();
        while (usedBytes > vm.options().codeCacheBytes() && !installed.isEmpty()) {
            evict(installed.iterator().next(), "the code cache is full");
        }
        installed.add(unit);
        unit.current = result;
        if (!unit.entersAtLoop()) {
            vm.methods().install(unit.code.method(), result.code());
        }
    }

    private void retire(Unit unit) {
        Unit.Result old = unit.current;
        if (old != null) {
            installed.remove(unit);
            usedBytes -= old.classBytes();
            retired.add(old.compilation());
        }
    }

    synchronized void evict(Unit unit, String reason) {
        retire(unit);
        unit.current = null;
        unit.heat = 0;
        if (!unit.entersAtLoop()) {
            vm.methods().install(unit.code.method(), new InterpretedCode(unit.code));
        }
        if (vm.logs(LogTopic.JIT)) {
            vm.log("jit", "evicted " + unit + ": " + reason);
        }
    }

    /** Drops the code of classes that are being unloaded, without touching their records. */
    synchronized void forget(Set<GuestClass> unloaded) {
        for (Unit unit : List.copyOf(installed)) {
            if (unloaded.contains(unit.code.method().owner())) {
                retire(unit);
                unit.current = null;
            }
        }
    }

    @Override
    public synchronized void sweep(Liveness liveness, boolean full) {
        for (Unit unit : full ? List.copyOf(installed) : List.<Unit>of()) {
            long[] constants =
                    Objects.requireNonNull(unit.current).compilation().constants();
            if (liveness.isLive(unit.code.method().owner().mirror())
                    && !Arrays.stream(constants).allMatch(liveness::isLive)) {
                evict(unit, "an object that it relied on has died");
            }
        }
        retired.removeIf(compilation -> {
            boolean unused = !compilation.takeSeenOnStack();
            if (unused) {
                compilation.releaseSites();
            }
            return unused;
        });
    }
}
