package dev.belljar.benchmarks.guest.kernels;

import java.util.Random;
import java.util.function.LongSupplier;

/** Stresses megamorphic interface and virtual calls in a tree-walking evaluator. */
public final class AstEval implements LongSupplier {
    private static final int VARIABLES = 8;
    private static final int ROUNDS = 300;

    private interface Expr {
        int eval(int[] variables);
    }

    private record Literal(int value) implements Expr {
        @Override
        public int eval(int[] variables) {
            return value;
        }
    }

    private record Variable(int slot) implements Expr {
        @Override
        public int eval(int[] variables) {
            return variables[slot];
        }
    }

    private record Negate(Expr operand) implements Expr {
        @Override
        public int eval(int[] variables) {
            return -operand.eval(variables);
        }
    }

    private record IfOdd(Expr test, Expr then, Expr otherwise) implements Expr {
        @Override
        public int eval(int[] variables) {
            return (test.eval(variables) & 1) != 0 ? then.eval(variables) : otherwise.eval(variables);
        }
    }

    private record Assign(int slot, Expr value) implements Expr {
        @Override
        public int eval(int[] variables) {
            return variables[slot] = value.eval(variables);
        }
    }

    private record Binary(Operator operator, Expr left, Expr right) implements Expr {
        @Override
        public int eval(int[] variables) {
            return operator.apply(left.eval(variables), right.eval(variables));
        }
    }

    private enum Operator {
        ADD {
            @Override
            int apply(int a, int b) {
                return a + b;
            }
        },
        SUBTRACT {
            @Override
            int apply(int a, int b) {
                return a - b;
            }
        },
        MULTIPLY {
            @Override
            int apply(int a, int b) {
                return a * b;
            }
        },
        XOR {
            @Override
            int apply(int a, int b) {
                return a ^ b;
            }
        },
        MAX {
            @Override
            int apply(int a, int b) {
                return Math.max(a, b);
            }
        };

        abstract int apply(int a, int b);
    }

    private final Expr[] program = new Expr[24];

    public AstEval() {
        Random random = new Random(13);
        for (int i = 0; i < program.length; i++) {
            program[i] = new Assign(i % VARIABLES, generate(random, 6));
        }
    }

    private static Expr generate(Random random, int depth) {
        if (depth == 0) {
            return random.nextInt(3) == 0 ? new Literal(random.nextInt(100)) : new Variable(random.nextInt(VARIABLES));
        }
        int below = depth - 1;
        Operator[] operators = Operator.values();
        return switch (random.nextInt(10)) {
            case 0 -> new Negate(generate(random, below));
            case 1 -> new IfOdd(generate(random, below), generate(random, below), generate(random, below));
            case 2 -> new Assign(random.nextInt(VARIABLES), generate(random, below));
            default ->
                new Binary(
                        operators[random.nextInt(operators.length)], generate(random, below), generate(random, below));
        };
    }

    @Override
    public long getAsLong() {
        int[] variables = new int[VARIABLES];
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            variables[round % VARIABLES] += round;
            for (Expr statement : program) {
                checksum = checksum * 31 + statement.eval(variables);
            }
        }
        return checksum;
    }
}
