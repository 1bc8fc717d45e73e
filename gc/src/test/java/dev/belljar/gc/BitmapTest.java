package dev.belljar.gc;

import static dev.belljar.gc.RawMemory.UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BitmapTest {
    private static final int BITS = 512;

    @Test
    void agreesWithBitSet() {
        long address = UNSAFE.allocateMemory(BITS / 8);
        RawMemory.zero(address, BITS / 8);
        Bitmap bitmap = new Bitmap(address);
        BitSet model = new BitSet();
        Random random = new Random(1);
        for (int step = 0; step < 5000; step++) {
            int from = random.nextInt(BITS);
            int to = random.nextInt(from, BITS + 1);
            BitSet range = model.get(from, to);
            assertThat(bitmap.get(from)).isEqualTo(model.get(from));
            assertThat(bitmap.count(from, to)).isEqualTo(range.cardinality());
            assertThat(bitmap.nextSet(from, to)).isEqualTo(range.isEmpty() ? to : from + range.nextSetBit(0));
            assertThat(bitmap.nextClear(from, to)).isEqualTo(from + range.nextClearBit(0));
            assertThat(bitmap.endOfSet(from, to)).isEqualTo(from + range.length());
            int stride = random.nextInt(1, 100);
            assertThat(bitmap.nextClear(from, to, stride))
                    .isEqualTo(IntStream.iterate(from, bit -> bit < to, bit -> bit + stride)
                            .filter(bit -> !model.get(bit))
                            .findFirst()
                            .orElse(to));
            boolean value = random.nextBoolean();
            bitmap.fill(from, to, value);
            model.set(from, to, value);
        }
        UNSAFE.freeMemory(address);
    }
}
