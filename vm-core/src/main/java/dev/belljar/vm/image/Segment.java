package dev.belljar.vm.image;

import dev.belljar.vm.heap.Memory;
import java.util.Arrays;
import java.util.BitSet;
import jdk.internal.misc.Unsafe;

/** A copy of some raw memory, with the words marked that point into memory which lies elsewhere in every VM. */
final class Segment {
    private static final int CHUNK_WORDS = ImageFile.CHUNK_BYTES / Long.BYTES;

    private static final int PAGE_WORDS = 4096 / Long.BYTES;
    private static final int END = -1;

    private final long start;
    private final long[] words;
    /** What each kind of pointer is relative to. The reader gives the new values in the same order. */
    private final long[] bases;

    private final BitSet[] pointers;
    /** The other pages are left out, so they take no room in the file and stay untouched in a restored VM. */
    private final BitSet usedPages = new BitSet();

    /** Starts as zeros. */
    Segment(long start, long bytes, long... bases) {
        this.start = start;
        this.words = new long[Math.toIntExact(Math.ceilDiv(bytes, Long.BYTES))];
        this.bases = bases.clone();
        pointers = new BitSet[bases.length];
        Arrays.setAll(pointers, _ -> new BitSet());
    }

    static Segment copyOf(long start, long bytes, long... bases) {
        Segment segment = new Segment(start, bytes, bases);
        segment.copy(start, bytes);
        return segment;
    }

    void copy(long address, long bytes) {
        usedPages.set(
                indexOf(address) / PAGE_WORDS, Math.ceilDiv(indexOf(address + bytes + Long.BYTES - 1), PAGE_WORDS));
        Memory.UNSAFE.copyMemory(null, address, words, Unsafe.ARRAY_LONG_BASE_OFFSET + address - start, bytes);
    }

    void set(long address, long value) {
        usedPages.set(indexOf(address) / PAGE_WORDS);
        words[indexOf(address)] = value;
    }

    /** Marks a word as a pointer, unless it is null. */
    void relocate(long address, int baseIndex) {
        if (words[indexOf(address)] != 0) {
            setPointer(address, baseIndex, words[indexOf(address)] - bases[baseIndex]);
        }
    }

    void setPointer(long address, int baseIndex, long offset) {
        set(address, offset);
        pointers[baseIndex].set(indexOf(address));
    }

    private int indexOf(long address) {
        return (int) ((address - start) / Long.BYTES);
    }

    void write(ImageOutput out) {
        for (int page = usedPages.nextSetBit(0); page >= 0; ) {
            int endPage = Math.min(usedPages.nextClearBit(page), page + CHUNK_WORDS / PAGE_WORDS);
            int first = page * PAGE_WORDS;
            int end = Math.min(words.length, endPage * PAGE_WORDS);
            out.putInt(first).putLongs(Arrays.copyOfRange(words, first, end));
            for (BitSet indexes : pointers) {
                out.putInts(indexes.get(first, end).stream().toArray());
            }
            page = usedPages.nextSetBit(endPage);
        }
        out.putInt(END);
    }

    /** The words are patched in an array, since a host that has just started is slow at each use of Unsafe. */
    static void restore(ImageInput in, long address, long... bases) {
        long[] chunk = new long[CHUNK_WORDS];
        for (int first = in.getInt(); first != END; first = in.getInt()) {
            int count = in.getLongs(chunk);
            for (long base : bases) {
                add(chunk, in.getInts(), base);
            }
            Memory.UNSAFE.copyMemory(
                    chunk,
                    Unsafe.ARRAY_LONG_BASE_OFFSET,
                    null,
                    address + (long) first * Long.BYTES,
                    (long) count * Long.BYTES);
        }
    }

    private static void add(long[] words, int[] indexes, long base) {
        for (int index : indexes) {
            words[index] += base;
        }
    }
}
