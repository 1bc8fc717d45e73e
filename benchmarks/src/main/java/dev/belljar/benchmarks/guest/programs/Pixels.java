package dev.belljar.benchmarks.guest.programs;

import java.util.Arrays;
import java.util.Random;
import java.util.function.LongSupplier;

/** Blurs and blends a picture, in loops that suit vector instructions. */
public final class Pixels implements LongSupplier {
    private static final int SIDE = 512;

    private final int[] picture = new Random(4).ints(SIDE * SIDE, 0, 256).toArray();

    @Override
    public long getAsLong() {
        int[] blurred = new int[picture.length];
        float[] blended = new float[picture.length];
        long checksum = 0;
        for (int pass = 1; pass <= 4; pass++) {
            for (int y = 1; y < SIDE - 1; y++) {
                for (int at = y * SIDE + 1; at < (y + 1) * SIDE - 1; at++) {
                    blurred[at] = (picture[at - 1] + picture[at + 1] + picture[at - SIDE] + picture[at + SIDE]) >> 2;
                }
            }
            for (int i = 0; i < blended.length; i++) {
                blended[i] = blended[i] * 0.5f + blurred[i] * 0.25f;
            }
            int brightness = 0;
            for (int value : blurred) {
                brightness += value;
            }
            checksum += brightness + (long) blended[pass * 1000];
            Arrays.fill(blurred, pass);
        }
        return checksum;
    }
}
