package dev.belljar.benchmarks.guest.vm;

import java.util.Random;
import java.util.function.LongSupplier;

/** Runs a long chain of cheap, varied bytecodes around a switch, which mostly costs an interpreter its dispatch. */
public final class Dispatch implements LongSupplier {
    private final byte[] program = new byte[1000];

    public Dispatch() {
        new Random(11).nextBytes(program);
    }

    @Override
    public long getAsLong() {
        long value = 1;
        for (int round = 0; round < 200; round++) {
            for (byte instruction : program) {
                value = switch (instruction & 7) {
                    case 0 -> value + instruction;
                    case 1 -> value ^ round;
                    case 2 -> value * 3;
                    case 3 -> value >>> 1;
                    case 4 -> value - round;
                    case 5 -> ~value;
                    default -> value << 1 | 1;
                };
            }
        }
        return value;
    }
}
