package dev.belljar.vm.verifier;

/**
 * Verification types (JVMS 4.10.1.2) as ints: a kind in the top bits, and below it a bci or the number that a {@link
 * TypeTable} gave to a name. A long or a double takes two slots, of which the second is {@link #SECOND_HALF}.
 */
final class Types {
    static final int TOP = 0;
    static final int INT = 1;
    static final int FLOAT = 2;
    static final int LONG = 3;
    static final int DOUBLE = 4;
    static final int SECOND_HALF = 5;

    /** The result of a method that returns nothing. It is never in a frame. */
    static final int VOID = 6;

    private static final int PAYLOAD_BITS = 28;
    private static final int PAYLOAD_MASK = (1 << PAYLOAD_BITS) - 1;

    // The kinds are ordered so that each predicate below is a range.
    private static final int RETURN_ADDRESS = 1 << PAYLOAD_BITS;
    private static final int UNINITIALIZED = 2 << PAYLOAD_BITS;
    static final int UNINITIALIZED_THIS = 3 << PAYLOAD_BITS;
    static final int NULL = 4 << PAYLOAD_BITS;
    private static final int CLASS = 5 << PAYLOAD_BITS;
    private static final int ARRAY = 6 << PAYLOAD_BITS;

    private Types() {}

    static int returnAddress(int subroutineBci) {
        return RETURN_ADDRESS | subroutineBci;
    }

    static int uninitialized(int newBci) {
        return UNINITIALIZED | newBci;
    }

    static int named(int number, boolean array) {
        return (array ? ARRAY : CLASS) | number;
    }

    /** The bci or number that the type was made from. */
    static int payload(int type) {
        return type & PAYLOAD_MASK;
    }

    /** The type of a primitive on the stack, from its descriptor. */
    static int ofPrimitive(char descriptor) {
        return switch (descriptor) {
            case 'J' -> LONG;
            case 'F' -> FLOAT;
            case 'D' -> DOUBLE;
            case 'V' -> VOID;
            default -> INT;
        };
    }

    static boolean takesTwoSlots(int type) {
        return type == LONG || type == DOUBLE;
    }

    static boolean isReturnAddress(int type) {
        return type >= RETURN_ADDRESS && type < UNINITIALIZED;
    }

    /** Whether the type is that of an object from {@code new} whose constructor has not been called. */
    static boolean isNewObject(int type) {
        return type >= UNINITIALIZED && type < UNINITIALIZED_THIS;
    }

    /** Whether the type is any reference, initialized or not. */
    static boolean isReference(int type) {
        return type >= UNINITIALIZED;
    }

    /** Whether the type is null, a class or an array. */
    static boolean isInitialized(int type) {
        return type >= NULL;
    }

    static boolean isNamed(int type) {
        return type >= CLASS;
    }

    static boolean isArray(int type) {
        return type >= ARRAY;
    }
}
