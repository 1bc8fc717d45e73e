package dev.belljar.vm.heap;

import dev.belljar.gc.CollectionReport;
import dev.belljar.vm.runtime.LogTopic;
import dev.belljar.vm.runtime.Vm;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hears of each collection while the world is still stopped, remembers the last, and tells the log and the observer. */
public final class CollectionHistory implements Consumer<CollectionReport> {
    private final Vm vm;
    private final @Nullable CollectionLog log;
    private volatile @Nullable Entry last;
    private volatile long peakBytes;

    /** A collection, counted from 1, and the VM's uptime at its end. */
    public record Entry(long number, long endNanos, CollectionReport report) {}

    CollectionHistory(Vm vm) {
        this.vm = vm;
        this.log = vm.logs(LogTopic.GC) ? new CollectionLog(vm) : null;
    }

    @Override
    public void accept(CollectionReport report) {
        Entry previous = last;
        last = new Entry(previous == null ? 1 : previous.number() + 1, vm.uptimeNanos(), report);
        peakBytes = Math.max(peakBytes, report.beforeBytes());
        if (log != null) {
            log.accept(report);
        }
        vm.observer().collected(report);
    }

    public @Nullable Entry last() {
        return last;
    }

    /** The most that was in use when a collection began. */
    public long peakBytes() {
        return peakBytes;
    }

    public void resetPeak() {
        peakBytes = 0;
    }
}
