package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.CodeAttribute;
import java.util.Arrays;

/**
 * The types of the locals and the stack at the instruction being verified. One instance serves all methods of a class,
 * and its cost follows the slots in use, not the declared limits. {@link StaticConstraints} has bounded each slot.
 */
final class Frame {
    static final String BAD_OPERAND = "Bad type on operand stack";

    private final TypeTable types;
    private final Subtyping subtyping;
    private final Budget budget;
    private int maxStack;

    /** Locals from {@link #localCount} on are top, whatever the array holds. */
    int[] locals = Snapshot.NO_TYPES;

    int localCount;
    int[] stack = Snapshot.NO_TYPES;
    int depth;
    boolean thisUninitialized;
    Subroutines subroutines = Subroutines.NONE;

    /** Changes whenever anything that an exception handler can see changes. */
    int revision;

    Frame(TypeTable types, Subtyping subtyping, Budget budget) {
        this.types = types;
        this.subtyping = subtyping;
        this.budget = budget;
    }

    void startMethod(CodeAttribute code) {
        maxStack = code.maxStack();
        if (locals.length < code.maxLocals()) {
            locals = new int[2 * code.maxLocals()];
        }
        if (stack.length < maxStack) {
            stack = new int[2 * maxStack];
        }
        localCount = 0;
        depth = 0;
        thisUninitialized = false;
        subroutines = Subroutines.NONE;
    }

    void restore(Snapshot state) {
        localCount = state.locals.length;
        depth = state.stack.length;
        budget.spend(localCount + depth);
        System.arraycopy(state.locals, 0, locals, 0, localCount);
        System.arraycopy(state.stack, 0, stack, 0, depth);
        thisUninitialized = state.thisUninitialized;
        subroutines = state.subroutines;
        revision++;
    }

    /** A copy of the frame, with the given stack in place of its own. */
    Snapshot snapshot(int[] operands, int operandCount) {
        budget.keep(localCount + operandCount + subroutines.weight());
        Snapshot state = new Snapshot(
                Arrays.copyOf(locals, localCount), Arrays.copyOf(operands, operandCount), thisUninitialized);
        state.subroutines = subroutines;
        return state;
    }

    int local(int slot) {
        return slot < localCount ? locals[slot] : Types.TOP;
    }

    /** Reads a local for an instruction. A long or double that lost its second half reads as top. */
    int load(int slot) {
        int type = local(slot);
        touch(slot);
        if (Types.takesTwoSlots(type)) {
            touch(slot + 1);
            return local(slot + 1) == Types.SECOND_HALF ? type : Types.TOP;
        }
        return type;
    }

    void store(int slot, int type) {
        setLocal(slot, type);
        if (Types.takesTwoSlots(type)) {
            setLocal(slot + 1, Types.SECOND_HALF);
        }
    }

    /** Writes one slot. Overwriting a second half spoils the first. */
    void setLocal(int slot, int type) {
        if (slot >= localCount) {
            budget.spend(slot - localCount);
            while (localCount <= slot) {
                locals[localCount++] = Types.TOP;
            }
        }
        if (locals[slot] != type) {
            if (slot > 0 && type != Types.SECOND_HALF && Types.takesTwoSlots(locals[slot - 1])) {
                locals[slot - 1] = Types.TOP;
            }
            locals[slot] = type;
            revision++;
        }
        touch(slot);
    }

    private void touch(int slot) {
        if (subroutines != Subroutines.NONE) {
            budget.spend(subroutines.weight());
            Subroutines before = subroutines;
            subroutines = before.touch(slot);
            revision += subroutines == before ? 0 : 1;
        }
    }

    /** Gives every copy of an uninitialized object a new type. */
    void replace(int uninitialized, int type) {
        budget.spend(localCount + depth);
        for (int slot = 0; slot < localCount; slot++) {
            if (locals[slot] == uninitialized) {
                setLocal(slot, type);
            }
        }
        for (int i = 0; i < depth; i++) {
            if (stack[i] == uninitialized) {
                stack[i] = type;
            }
        }
    }

    /** Pushes a value of any size, or nothing for void. */
    void push(int type) {
        if (type != Types.VOID) {
            pushSlot(type);
            if (Types.takesTwoSlots(type)) {
                pushSlot(Types.SECOND_HALF);
            }
        }
    }

    void pushSlot(int type) {
        if (depth == maxStack) {
            throw new Violation("Operand stack overflow", "Exceeded max stack size.");
        }
        stack[depth++] = type;
    }

    int popSlot() {
        if (depth == 0) {
            throw new Violation("Operand stack underflow", "Attempt to pop empty stack.");
        }
        return stack[--depth];
    }

    /** Pops a value of any size. */
    int pop() {
        int type = popSlot();
        return type == Types.SECOND_HALF ? popSlot() : type;
    }

    /** Pops a value that must fit the expected type, and returns the type that it has. */
    int pop(int expected) {
        int type = pop();
        if (type != expected && !subtyping.isAssignable(type, expected)) {
            throw types.mismatch(BAD_OPERAND, type, expected);
        }
        return type;
    }
}
