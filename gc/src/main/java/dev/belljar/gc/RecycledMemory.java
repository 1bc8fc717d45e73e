package dev.belljar.gc;

import static dev.belljar.gc.RawMemory.UNSAFE;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Zeroes a huge allocation without making it take memory. {@code malloc} nearly always maps one afresh, but it hands
 * out used memory if the process has freed enough in one piece.
 */
final class RecycledMemory {
    /** glibc puts two words before an allocation, and a flag in the second if it made a mapping for it. */
    private static final int MALLOC_HEADER_BYTES = 16;

    private static final long IS_MMAPPED = 2;

    /** The bits of an entry in Linux's page map that say the page is in memory or in swap. */
    private static final long PRESENT_OR_SWAPPED = 3L << 62;

    private static final int ENTRIES_PER_READ = 8192;

    private RecycledMemory() {}

    /** Whether an allocation is known to be a new mapping. */
    static boolean isFresh(long allocation) {
        return allocation % UNSAFE.pageSize() == MALLOC_HEADER_BYTES
                && (UNSAFE.getLong(allocation - Long.BYTES) & IS_MMAPPED) != 0;
    }

    /** Zeroes the pages that hold anything. Both ends are aligned to the system's pages. */
    static void zero(long start, long end) {
        long pageBytes = UNSAFE.pageSize();
        byte[] buffer = new byte[ENTRIES_PER_READ * Long.BYTES];
        ByteBuffer entries = ByteBuffer.wrap(buffer).order(ByteOrder.nativeOrder());
        try (RandomAccessFile pageMap = new RandomAccessFile("/proc/self/pagemap", "r")) {
            pageMap.seek(start / pageBytes * Long.BYTES);
            for (long page = start; page < end; ) {
                int bytes = (int) Math.min(ENTRIES_PER_READ, (end - page) / pageBytes) * Long.BYTES;
                pageMap.readFully(buffer, 0, bytes);
                for (int entry = 0; entry < bytes; entry += Long.BYTES, page += pageBytes) {
                    if ((entries.getLong(entry) & PRESENT_OR_SWAPPED) != 0) {
                        RawMemory.zero(page, pageBytes);
                    }
                }
            }
        } catch (IOException noPageMap) {
            // Zeroing it all could take more memory than the machine has, so the allocator has to be trusted.
        }
    }
}
