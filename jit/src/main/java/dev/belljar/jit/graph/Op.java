package dev.belljar.jit.graph;

/** What a {@link Node} does. */
public enum Op {
    /** {@code value} holds the bits. A constant is in no block. */
    CONSTANT(Effect.PURE),
    /** The thread's block. It is in no block either. */
    ENV(Effect.PURE),
    /** The argument whose index is {@code value}. */
    PARAMETER(Effect.PINNED),
    /** The slot of the guest stack whose index is {@code value}, as it was on entry. */
    STACK_SLOT(Effect.PINNED),
    PHI(Effect.PINNED),
    /** {@code value} is the bytecode. A division comes after the guard on its divisor. */
    ARITHMETIC(Effect.PURE),
    /** 1 if the condition holds of the two inputs, else 0. */
    COMPARE(Effect.PURE),
    /** Calls a {@link HostMethod} whose result depends only on its arguments. */
    FUNCTION(Effect.PURE),
    /** The shape of an object. If there is a second input, that is the result for null. */
    SHAPE(Effect.PURE),
    /** Of a shape, a supertype's shape and its check offset. Equals the second input exactly if it is a supertype. */
    SUPERTYPE(Effect.PURE),
    /** Reads an {@link Access} at the base, plus {@code value}, plus the scaled index if there is one. */
    LOAD(Effect.READS),
    /** Like a load, with the value to store as the last input. */
    STORE(Effect.WRITES),
    /** Leaves through its exit unless the condition holds of the two inputs. */
    GUARD(Effect.CHECKS),
    /** Holds the exit that guards will use if they are moved out of the loop that follows. */
    LOOP_ENTRY(Effect.CHECKS),
    /** Keeps its input reachable up to here. */
    KEEP_ALIVE(Effect.CHECKS),
    /** Takes {@code value} from the thread's fuel. */
    PAY_FUEL(Effect.CHECKS),
    /** Leaves through its exit unless the thread has {@code value} of fuel, plus the input if there is one. */
    CHECK_FUEL(Effect.CHECKS),
    /** Calls a {@link HostMethod} that may touch any memory, but cannot collect or throw. */
    LEAF_CALL(Effect.WRITES),
    /**
     * Runs a {@link StagedLoop} from the first input up to the second, or a part of that, and gives the counter's next
     * value. The other inputs are the invariants that it reads.
     */
    STAGED_LOOP(Effect.WRITES),
    /** Like a leaf call, but it only reads. */
    READING_CALL(Effect.CHECKS),

    // These have a fast path. If the slow one fails, they take their exit, or throw if they have none.
    /** {@code value} has a bit for each word of the object that need not be zeroed. */
    NEW(Effect.MAY_COLLECT),
    NEW_ARRAY(Effect.MAY_COLLECT),
    /** At a method's entry, {@code value} is 1 and it checks for stack overflow too. In a loop, an exit replaces the slow path. */
    POLL(Effect.MAY_COLLECT),
    LOCK(Effect.MAY_COLLECT),
    UNLOCK(Effect.MAY_COLLECT),

    /** Calls a guest method. */
    CALL(Effect.CALLS),
    /** Calls the method that the first input selects for a guest method. */
    CALL_VIRTUAL(Effect.CALLS),
    /** Calls the method whose id is the last input, with the inputs before it. The data is a method with the same result. */
    CALL_BY_ID(Effect.CALLS),
    /** Calls a {@link HostMethod} that takes the end of the frame before the inputs. */
    CALL_RUNTIME(Effect.CALLS),

    GOTO(Effect.ENDS_BLOCK),
    /** Goes to the first successor if the condition holds of the two inputs. */
    IF(Effect.ENDS_BLOCK),
    /** The data is the sorted keys, then the index of each one's successor. The first successor is the default. */
    SWITCH(Effect.ENDS_BLOCK),
    /** Goes to the second successor if the call just before it threw. */
    CATCH(Effect.ENDS_BLOCK),
    RETURN(Effect.ENDS_BLOCK),
    /** Throws the thread's pending exception to the caller. */
    THROW(Effect.ENDS_BLOCK),
    EXIT(Effect.ENDS_BLOCK);

    /** What limits the moving and dropping of a node. */
    public enum Effect {
        PURE,
        PINNED,
        READS,
        CHECKS,
        WRITES,
        MAY_COLLECT,
        CALLS,
        ENDS_BLOCK
    }

    public final Effect effect;

    Op(Effect effect) {
        this.effect = effect;
    }

    public boolean isSafepoint() {
        return effect == Effect.MAY_COLLECT || effect == Effect.CALLS;
    }
}
