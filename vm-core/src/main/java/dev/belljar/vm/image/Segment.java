package dev.belljar.vm.image;

import dev.belljar.vm.heap.Memory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** A copy of some raw memory, with the words marked that point into memory which lies elsewhere in every VM. */
final class Segment {
    private static final int CHUNK_WORDS = ImageFile.CHUNK_BYTES / Long.BYTES;

    private final long start;
    private final long[] words;
    /** What each kind of pointer is relative to. The reader gives the new values in the same order. */
    private final long[] bases;

    private final List<List<Integer>> pointers = new ArrayList<>();

    /** Starts as zeros. */
    Segment(long start, long bytes, long... bases) {
        this.start = start;
        this.words = new long[Math.toIntExact(Math.ceilDiv(bytes, Long.BYTES))];
        this.bases = bases.clone();
        for (int i = 0; i < bases.length; i++) {
            pointers.add(new ArrayList<>());
        }
    }

    static Segment copyOf(long start, long bytes, long... bases) {
        Segment segment = new Segment(start, bytes, bases);
        segment.copy(start, bytes);
        return segment;
    }

    void copy(long address, long bytes) {
        Memory.UNSAFE.copyMemory(null, address, words, Unsafe.ARRAY_LONG_BASE_OFFSET + address - start, bytes);
    }

    void set(long address, long value) {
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
        pointers.get(baseIndex).add(indexOf(address));
    }

    private int indexOf(long address) {
        return (int) ((address - start) / Long.BYTES);
    }

    void write(ImageOutput out) {
        out.putInt(words.length);
        for (int chunk = 0; chunk < words.length; chunk += CHUNK_WORDS) {
            int first = chunk;
            out.putLongs(Arrays.copyOfRange(words, first, Math.min(words.length, first + CHUNK_WORDS)));
            for (List<Integer> indexes : pointers) {
                out.putInts(indexes.stream()
                        .mapToInt(index -> index - first)
                        .filter(index -> index >= 0 && index < CHUNK_WORDS)
                        .toArray());
            }
        }
    }

    /** The words are patched in an array, since a host that has just started is slow at each use of Unsafe. */
    static void restore(ImageInput in, long address, long... bases) {
        long[] chunk = new long[CHUNK_WORDS];
        for (long next = address, end = address + (long) in.getInt() * Long.BYTES;
                next < end;
                next += ImageFile.CHUNK_BYTES) {
            int count = in.getLongs(chunk);
            for (long base : bases) {
                add(chunk, in.getInts(), base);
            }
            Memory.UNSAFE.copyMemory(chunk, Unsafe.ARRAY_LONG_BASE_OFFSET, null, next, (long) count * Long.BYTES);
        }
    }

    private static void add(long[] words, int[] indexes, long base) {
        for (int index : indexes) {
            words[index] += base;
        }
    }
}
