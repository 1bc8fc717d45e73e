/** Runs the generated programs that its arguments name, and prints a hash of what each did in each phase. */
public final class Driver {
    static final RuntimeException READY_MADE = new UnsupportedOperationException();

    private static final int[] ROUNDS_IN_PHASE = {400, 120, 120, 120};

    abstract static class Program {
        final Box kept = new Box(0);

        abstract void enter(int phase);

        abstract long run(Inputs in, int x, int y, int[] a, int[] b, Box p, Box q);
    }

    private Driver() {}

    public static void main(String[] names) throws ReflectiveOperationException {
        Program[] programs = new Program[names.length];
        for (int i = 0; i < names.length; i++) {
            programs[i] = (Program) Class.forName(names[i]).getConstructor().newInstance();
        }
        // Phase by phase, so that a compiler in the background has time to answer each change.
        for (int phase = 0; phase < ROUNDS_IN_PHASE.length; phase++) {
            for (int i = 0; i < names.length; i++) {
                System.out.print(names[i].concat(" "));
                System.out.println(runPhase(programs[i], names[i].hashCode(), phase));
            }
        }
    }

    private static long runPhase(Program program, long seed, int phase) {
        program.enter(phase);
        long hash = 0;
        for (int round = 0; round < ROUNDS_IN_PHASE[phase]; round++) {
            Inputs in = new Inputs(seed, phase, round, program.kept);
            long result;
            try {
                result = program.run(in, in.x, in.y, in.a, in.b, in.p, in.q);
            } catch (RuntimeException e) {
                result = describe(e) + (round % 16 == 0 ? details(e) : 0);
            }
            hash = Long.rotateLeft(hash, 7) * 31 + result + in.hash();
        }
        return hash;
    }

    static int describe(RuntimeException e) {
        int type = e.getClass().getName().hashCode();
        return e instanceof IndexOutOfBoundsException ? type + e.getMessage().hashCode() : type;
    }

    private static long details(RuntimeException e) {
        long hash = String.valueOf(e.getMessage()).hashCode();
        for (StackTraceElement frame : e.getStackTrace()) {
            hash = 31 * hash + frame.getLineNumber();
        }
        return hash;
    }

    /** The same for every NaN, whose bits are not specified. */
    static long bits(double value) {
        return Double.doubleToLongBits(value);
    }

    static long hash(int[] array) {
        long hash = 0;
        for (int i = 0; array != null && i < array.length; i++) {
            hash = 31 * hash + array[i];
        }
        return hash;
    }
}
