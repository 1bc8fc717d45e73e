package dev.belljar.vm.natives.jni;

import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.foreign.Places;

/** Reads the arguments that C passes on to a method. */
final class CallArguments {
    /** The host's upcalls are not variadic, so each declares this many words of the caller's stack, used or not. */
    static final int VARIADIC_STACK_WORDS = 32;

    /** The members of a {@code va_list}, and the size of a vector register in its save area. */
    private static final int VECTOR_OFFSET = 4;

    private static final int STACK_AREA = 8;
    private static final int REGISTER_AREA = 16;
    private static final int VECTOR_BYTES = 16;
    private static final int FIRST_VECTOR = Places.WORD_REGISTERS * Long.BYTES;

    /** In the order of the function table. */
    enum Form {
        VARIADIC(""),
        LIST("V"),
        ARRAY("A");

        final String suffix;

        Form(String suffix) {
            this.suffix = suffix;
        }
    }

    private final Form form;
    private final double[] vectors;
    private final long[] words;
    private final int fixedWords;

    /** The method's arguments, or the pointer to them, come after the fixed words. */
    CallArguments(Form form, double[] vectors, long[] words, int fixedWords) {
        this.form = form;
        this.vectors = vectors;
        this.words = words;
        this.fixedWords = fixedWords;
    }

    /** In slot form, after the receiver if the method has one. */
    long[] read(JniEnv env, GuestMethod method, @Ref long receiver) {
        String kinds = method.argumentKinds();
        long[] values = new long[kinds.length()];
        int first = method.isStatic() ? 0 : 1;
        if (first == 1) {
            values[0] = receiver;
        }
        Places places = form == Form.LIST ? placesLeftIn(words[fixedWords]) : new Places(fixedWords, 0);
        for (int i = first; i < values.length; i++) {
            char kind = kinds.charAt(i);
            long value = form == Form.ARRAY
                    ? Memory.getLong(words[fixedWords] + (long) (i - first) * Long.BYTES)
                    : promoted(method, kind, places.next(kind));
            values[i] = kind == 'L' ? env.object(value) : Places.narrow(kind, value);
        }
        return values;
    }

    private static Places placesLeftIn(long list) {
        return new Places(
                Memory.getInt(list) / Long.BYTES, (Memory.getInt(list + VECTOR_OFFSET) - FIRST_VECTOR) / VECTOR_BYTES);
    }

    /** C widens a float to a double, and a boolean to an int. */
    private long promoted(GuestMethod method, char kind, int place) {
        if (form == Form.VARIADIC && place >= words.length) {
            throw new Misuse(method + " takes more than " + VARIADIC_STACK_WORDS
                    + " arguments on the stack; call the form that ends in V or A");
        }
        long value = form == Form.LIST
                ? Memory.getLong(addressIn(words[fixedWords], place))
                : Places.get(vectors, words, place);
        return switch (kind) {
            case 'F' -> Float.floatToRawIntBits((float) Double.longBitsToDouble(value));
            case 'Z' -> (int) value == 0 ? 0 : 1;
            default -> value;
        };
    }

    private static long addressIn(long list, int place) {
        if (place >= Places.WORD_REGISTERS) {
            return Memory.getLong(list + STACK_AREA) + (long) (place - Places.WORD_REGISTERS) * Long.BYTES;
        }
        return Memory.getLong(list + REGISTER_AREA)
                + (place < 0 ? FIRST_VECTOR + (long) ~place * VECTOR_BYTES : (long) place * Long.BYTES);
    }
}
