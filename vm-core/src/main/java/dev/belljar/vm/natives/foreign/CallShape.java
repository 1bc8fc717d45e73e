package dev.belljar.vm.natives.foreign;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/**
 * What the host's linker must know of a C call: how many {@link Places} it uses, and the registers of its result.
 *
 * @param results for each of one or two result registers, {@code J} for an integer one or {@code D} for a vector one
 */
public record CallShape(int vectors, int words, String results) {
    /** With more, the host's method handles would run out of parameters. */
    public static final int MAX_WORDS = 110;

    /** The smallest shape that has these places. */
    public static CallShape of(int[] places, String results) {
        int vectors = 0;
        int words = Places.WORD_REGISTERS;
        for (int place : places) {
            vectors = Math.max(vectors, -place);
            words = Math.max(words, place + 1);
        }
        return new CallShape(vectors, words, results);
    }

    /** The result register of a value of this kind. */
    public static String resultOf(char kind) {
        return Places.isFloating(kind) ? "D" : "J";
    }

    /** Whether the call needs nothing but the integer registers. */
    public boolean isPlain() {
        return vectors == 0 && words == Places.WORD_REGISTERS && results.equals("J");
    }

    boolean returnsPair() {
        return results.length() == 2;
    }

    boolean returnsVector() {
        return results.equals("D");
    }

    /** The two kinds of register are handed out apart, so all vectors may come first. */
    FunctionDescriptor descriptor() {
        MemoryLayout[] arguments = new MemoryLayout[vectors + words];
        Arrays.fill(arguments, 0, vectors, ValueLayout.JAVA_DOUBLE);
        Arrays.fill(arguments, vectors, arguments.length, ValueLayout.JAVA_LONG);
        return FunctionDescriptor.of(
                returnsPair() ? MemoryLayout.structLayout(result(0), result(1)) : result(0), arguments);
    }

    private MemoryLayout result(int index) {
        return results.charAt(index) == 'D' ? ValueLayout.JAVA_DOUBLE : ValueLayout.JAVA_LONG;
    }
}
