package dev.belljar.gc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SizeClassesTest {
    @Test
    void everySizeGetsTheSmallestCellThatFits() {
        for (int size = 8; size <= SizeClasses.MAX_CELL_BYTES; size += 8) {
            int sizeClass = SizeClasses.of(size);
            int slack = size <= ObjectLayout.MAX_INLINE_BYTES ? 0 : size / 8;
            assertThat(SizeClasses.cellBytes(sizeClass)).isBetween(size, size + slack);
            assertThat(SizeClasses.cellBytes(sizeClass - 1)).isLessThan(size);
        }
        assertThat(SizeClasses.of(SizeClasses.MAX_CELL_BYTES)).isEqualTo(SizeClasses.COUNT - 1);
    }

    @Test
    void blocksStaySmall() {
        for (int sizeClass = 1; sizeClass < SizeClasses.COUNT; sizeClass++) {
            assertThat(SizeClasses.blockPages(sizeClass) * PageSpace.PAGE_BYTES)
                    .isBetween(SizeClasses.cellBytes(sizeClass), 80 << 10);
        }
    }
}
