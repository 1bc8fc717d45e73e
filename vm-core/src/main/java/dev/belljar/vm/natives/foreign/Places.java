package dev.belljar.vm.natives.foreign;

/**
 * Hands out the places of a C call's arguments, in order. Every call is seen as two arrays: <i>vectors</i>, the
 * floating-point registers, and <i>words</i>, the integer registers and then the stack. A place is an index into the
 * words, or the complement of one into the vectors. Values are in slot form, which is also how registers hold them.
 */
public final class Places {
    public static final int WORD_REGISTERS = 6;
    public static final int VECTOR_REGISTERS = 8;

    private int words;
    private int vectors;
    private int stackWords;

    /** Starts after the registers that are already taken. */
    public Places(int words, int vectors) {
        this.words = words;
        this.vectors = vectors;
    }

    public static boolean isFloating(char kind) {
        return kind == 'F' || kind == 'D';
    }

    public int next(char kind) {
        if (isFloating(kind) ? vectors >= VECTOR_REGISTERS : words >= WORD_REGISTERS) {
            return WORD_REGISTERS + stackWords++;
        }
        return isFloating(kind) ? ~vectors++ : words++;
    }

    public static long get(double[] vectors, long[] words, int place) {
        return place < 0 ? Double.doubleToRawLongBits(vectors[~place]) : words[place];
    }

    public static void put(double[] vectors, long[] words, int place, long value) {
        if (place < 0) {
            vectors[~place] = Double.longBitsToDouble(value);
        } else {
            words[place] = value;
        }
    }

    /** C leaves the rest of a narrow value's register undefined, and takes any byte but 0 for true. */
    public static long narrow(char kind, long register) {
        return switch (kind) {
            case 'Z' -> (byte) register == 0 ? 0 : 1;
            case 'B' -> (byte) register;
            case 'C' -> (char) register;
            case 'S' -> (short) register;
            case 'I', 'F' -> (int) register;
            case 'V' -> 0;
            default -> register;
        };
    }
}
