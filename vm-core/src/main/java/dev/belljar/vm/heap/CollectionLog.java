package dev.belljar.vm.heap;

import dev.belljar.gc.CollectionKind;
import dev.belljar.gc.CollectionReport;
import dev.belljar.vm.runtime.Vm;
import java.util.Locale;
import java.util.function.Consumer;

/** Writes a line for each collection, in the form of HotSpot's {@code -Xlog:gc}. */
final class CollectionLog implements Consumer<CollectionReport> {
    private static final int MEGABYTE_SHIFT = 20;

    private final Vm vm;
    private long count;

    CollectionLog(Vm vm) {
        this.vm = vm;
    }

    @Override
    public void accept(CollectionReport report) {
        vm.log(
                "gc",
                String.format(
                        Locale.ROOT,
                        "GC(%d) Pause %s %dM->%dM(%dM) %.3fms",
                        count++,
                        report.kind() == CollectionKind.YOUNG ? "Young" : "Full",
                        report.beforeBytes() >> MEGABYTE_SHIFT,
                        report.afterBytes() >> MEGABYTE_SHIFT,
                        report.committedBytes() >> MEGABYTE_SHIFT,
                        report.pauseNanos() / 1e6));
    }
}
