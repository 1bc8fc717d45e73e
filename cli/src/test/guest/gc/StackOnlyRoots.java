// vm: -Xmx24m
// Checks that objects held only by locals, arguments or the operand stack of hot methods stay alive.
public class StackOnlyRoots {
    static class Box {
        final int id;
        final int[] body;

        Box(int id) {
            this.id = id;
            body = new int[8];
            body[7] = id;
        }

        Box(Box a, int noise, Box b) {
            this(a.check() + b.check() + noise);
        }

        int check() {
            if (body[7] != id) {
                throw new AssertionError("damaged " + id);
            }
            return id;
        }

        int afterNoise(int i) {
            return noise(i) + check();
        }
    }

    static Object sink;

    static int noise(int i) {
        sink = new Box(-i);
        sink = new long[40 + (i & 63)];
        return i & 1;
    }

    static long three(Box a, long pad, Box b, double more, Box c) {
        noise(a.id);
        return a.check() + pad + b.check() + (long) more + c.check();
    }

    static Box returned(int i) {
        try {
            return new Box(i);
        } finally {
            noise(i);
        }
    }

    static int recurse(int depth, int i) {
        Box mine = new Box(depth + i);
        return (depth == 0 ? noise(i) : recurse(depth - 1, i)) + mine.check();
    }

    public static void main(String[] args) {
        long arguments = 0, receivers = 0, constructors = 0, results = 0, frames = 0;
        Box outerLocal = new Box(12345);
        for (int i = 1; i <= 120_000; i++) {
            arguments += three(new Box(i), noise(i), new Box(i + 1), noise(i + 1), new Box(i + 2));
            receivers += new Box(i).afterNoise(i);
            constructors += new Box(new Box(i), noise(i), new Box(3)).check();
            results += returned(i).check();
            frames += recurse(4, i);
            if (i % 40_000 == 0) {
                System.out.println(arguments + " " + receivers + " " + constructors + " " + results + " " + frames);
            }
        }
        System.out.println(outerLocal.check());
    }
}
