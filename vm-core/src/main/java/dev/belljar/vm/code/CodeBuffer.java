package dev.belljar.vm.code;

import dev.belljar.vm.heap.Memory;
import java.util.Arrays;
import java.util.BitSet;
import jdk.internal.misc.Unsafe;

/** The words of a method while it is being decoded, each with the place that it came from. */
final class CodeBuffer {
    private static final int MAX_WORDS = 1 << 22;

    private final BitSet blockStarts = new BitSet();
    private long[] words;
    private int[] origins;
    private int size;
    private int origin;
    /** The index of the last instruction, if it has a result and nothing can jump past it; otherwise -1. */
    private int lastDefinition = -1;

    CodeBuffer(int expectedWords) {
        words = new long[expectedWords];
        origins = new int[expectedWords];
    }

    int position() {
        return size << 3;
    }

    void setOrigin(int bci, int context) {
        origin = context << RegisterCode.CONTEXT_SHIFT | bci;
    }

    void startBlock() {
        blockStarts.set(size);
        lastDefinition = -1;
    }

    void emit(int op, int a, int b, int c) {
        emitImmediate(op, a, c << 16 | b);
    }

    void emitImmediate(int op, int a, int immediate) {
        lastDefinition = -1;
        addWord((long) immediate << 32 | (long) a << 16 | op);
    }

    /** Says that the instruction just begun leaves a value of one of the kinds {@code IJFDL} in its first register. */
    void setResultKind(char kind) {
        lastDefinition = size - 1;
        origins[lastDefinition] |= RegisterCode.RESULT_KINDS.indexOf(kind) << RegisterCode.KIND_SHIFT;
    }

    /** If the last instruction's result is in one register, sends it to another instead. */
    boolean redirectResult(int from, int to) {
        if (lastDefinition < 0 || (char) (words[lastDefinition] >> 16) != from) {
            return false;
        }
        words[lastDefinition] ^= (long) (from ^ to) << 16;
        lastDefinition = -1;
        return true;
    }

    /** Changes the last instruction's operation, if it is the expected one and has a result. */
    void replaceLastOperation(int expected, int replacement) {
        if (lastDefinition >= 0 && (char) words[lastDefinition] == expected) {
            words[lastDefinition] ^= expected ^ replacement;
        }
    }

    void addWord(int low, int high) {
        addWord((long) high << 32 | (low & 0xFFFF_FFFFL));
    }

    void addWord(long word) {
        if (size == words.length) {
            if (size >= MAX_WORDS) {
                throw Decoder.tooLarge();
            }
            words = Arrays.copyOf(words, 2 * size);
            origins = Arrays.copyOf(origins, 2 * size);
        }
        origins[size] = origin;
        words[size++] = word;
    }

    /** Fills in an int that was left 0. */
    void patch(int position, int value) {
        words[position >> 3] |= (value & 0xFFFF_FFFFL) << 8 * (position & 7);
    }

    long copyTo(CodeArena arena, int methodId) {
        long address = arena.allocate(methodId, position());
        Memory.UNSAFE.copyMemory(words, Unsafe.ARRAY_LONG_BASE_OFFSET, null, address, position());
        return address;
    }

    int[] origins() {
        return Arrays.copyOf(origins, size);
    }

    BitSet blockStarts() {
        return blockStarts;
    }
}
