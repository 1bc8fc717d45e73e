package dev.belljar.vm.gate;

import dev.belljar.vm.gate.descriptor.HandleTable;
import java.util.Objects;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** The guest's inflaters and deflaters, which hold host memory. A handle is never 0. Any thread may use it. */
public final class ZipStreams {
    private final HandleTable<AutoCloseable> table;

    ZipStreams(int limit) {
        table = new HandleTable<>(limit);
    }

    /** Takes over an {@link Inflater} or {@link Deflater}, and returns 0 if there are too many. */
    public long add(AutoCloseable stream) {
        int index = table.add(stream);
        if (index == HandleTable.REFUSED) {
            end(stream);
            return 0;
        }
        return index + 1L;
    }

    public <T> T get(long handle, Class<T> kind) {
        return kind.cast(Objects.requireNonNull(table.get(handle - 1), "the zip stream has ended"));
    }

    public void end(long handle) {
        end(table.remove(handle - 1));
    }

    void endAll() {
        for (AutoCloseable stream : table.close()) {
            end(stream);
        }
    }

    private static void end(@Nullable AutoCloseable stream) {
        if (stream instanceof Inflater inflater) {
            inflater.end();
        } else if (stream instanceof Deflater deflater) {
            deflater.end();
        }
    }
}
