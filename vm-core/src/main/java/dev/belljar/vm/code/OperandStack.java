package dev.belljar.vm.code;

/**
 * The operand stack while a method is decoded. Each slot has a register of its own, but a value is moved there only when
 * it must be: until then its entry stands for a local, an int constant or the register of a lower entry.
 *
 * <p>A long or a double fits one register, yet takes two slots here. A stack map may join it with two ints as two unusable
 * slots, and the values above must then have the same registers on both paths.
 */
final class OperandStack {
    /** A kind from here up is a return address, plus the context that it returns from. */
    static final char RETURN_ADDRESS = 0x100;

    private static final int CONSTANT = -1;
    private static final char SECOND_HALF = '-';

    private final CodeBuffer out;
    private final int firstRegister;
    private final char[] kinds;
    private final int[] sources;
    private final int[] constants;
    private int depth;

    OperandStack(CodeBuffer out, int firstRegister, int capacity) {
        this.out = out;
        this.firstRegister = firstRegister;
        kinds = new char[capacity];
        sources = new int[capacity];
        constants = new int[capacity];
    }

    /** Starts from a stack whose values are all in their own registers. */
    void reset(String entryKinds) {
        depth = entryKinds.length();
        for (int i = 0; i < depth; i++) {
            kinds[i] = entryKinds.charAt(i);
            sources[i] = firstRegister + i;
        }
    }

    /** Moves every value to its own register, and returns the kind of each slot. */
    String flush() {
        for (int i = 0; i < depth; i++) {
            materialize(i);
        }
        return depth == 0 ? "" : new String(kinds, 0, depth);
    }

    int nextRegister() {
        return firstRegister + depth;
    }

    char topKind() {
        return kinds[entryBelow(depth)];
    }

    private int entryBelow(int slot) {
        return kinds[slot - 1] == SECOND_HALF ? slot - 2 : slot - 1;
    }

    void pushAlias(char kind, int register) {
        kinds[depth] = kind;
        sources[depth++] = register;
        if (kind == 'J' || kind == 'D') {
            pushAlias(SECOND_HALF, nextRegister());
        }
    }

    void pushConstant(char kind, int bits) {
        constants[depth] = bits;
        pushAlias(kind, CONSTANT);
    }

    /** Pushes the result of the instruction just begun, which must name the {@link #nextRegister}. */
    void pushResult(char kind) {
        char held = Ops.registerKind(kind);
        out.setResultKind(held);
        pushAlias(held, nextRegister());
    }

    /** Returns a register that holds the value. */
    int pop() {
        depth = entryBelow(depth);
        if (sources[depth] == CONSTANT) {
            materialize(depth);
        }
        return sources[depth];
    }

    /** A register that holds the value so many entries below the top. */
    int peek(int below) {
        int index = depth;
        for (int i = 0; i <= below; i++) {
            index = entryBelow(index);
        }
        if (sources[index] == CONSTANT) {
            materialize(index);
        }
        return sources[index];
    }

    /** Whether the top is a constant that fits in an instruction, even when negated. */
    boolean topIsSmallConstant() {
        return sources[depth - 1] == CONSTANT && Math.abs((long) constants[depth - 1]) <= Short.MAX_VALUE;
    }

    int popConstant() {
        return constants[--depth];
    }

    void popInto(int local) {
        int index = entryBelow(depth);
        depth = index;
        detachFrom(local);
        if (sources[index] != firstRegister + index || !out.redirectResult(sources[index], local)) {
            copy(index, local);
        }
    }

    /** Saves the entries that stand for a local that is about to change. */
    void detachFrom(int local) {
        for (int i = 0; i < depth; i++) {
            if (sources[i] == local) {
                materialize(i);
            }
        }
    }

    void discard(int slots) {
        depth -= slots;
    }

    /** Copies the top {@code slots} and inserts them {@code skippedSlots} further down. */
    void duplicate(int slots, int skippedSlots) {
        int low = depth - slots - skippedSlots;
        if (skippedSlots == 0) {
            for (int i = 0; i < slots; i++) {
                alias(low + i, depth + i);
            }
        } else {
            for (int i = depth - 1; i >= low; i--) {
                relocate(i, i + slots);
            }
            for (int i = 0; i < slots; i++) {
                relocate(depth + i, low + i);
            }
        }
        depth += slots;
    }

    private void alias(int from, int to) {
        kinds[to] = kinds[from];
        constants[to] = constants[from];
        sources[to] = kinds[from] == SECOND_HALF ? firstRegister + to : sources[from];
    }

    private void relocate(int from, int to) {
        alias(from, to);
        if (sources[to] >= firstRegister) {
            materialize(to);
        }
    }

    private void materialize(int index) {
        if (sources[index] != firstRegister + index) {
            copy(index, firstRegister + index);
            sources[index] = firstRegister + index;
        }
    }

    /** A result that another entry reads must stay where it is, so this one is never redirected. */
    private void copy(int index, int register) {
        if (sources[index] == CONSTANT) {
            out.emitImmediate(Ops.CONST_32, register, constants[index]);
        } else {
            out.emit(Ops.MOVE, register, sources[index], 0);
        }
        out.setResultKind(kinds[index] >= RETURN_ADDRESS ? 'I' : kinds[index]);
    }
}
