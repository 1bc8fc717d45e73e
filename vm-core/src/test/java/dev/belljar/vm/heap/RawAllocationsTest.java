package dev.belljar.vm.heap;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RawAllocationsTest {
    @Test
    void resizingKeepsTheContentsAndIsChargedOnlyTheDifference() {
        try (RawAllocations raw = new RawAllocations(10_000)) {
            long block = raw.allocate(6_000);
            Memory.putLong(block, 42);
            block = raw.reallocate(block, 9_000);
            assertThat(block).isPositive();
            assertThat(raw.allocate(2_000)).isZero();
            block = raw.reallocate(block, 8);
            assertThat(Memory.getLong(block)).isEqualTo(42);
            assertThat(raw.allocate(9_000)).isPositive();
        }
    }

    @Test
    void aRefusedResizeLeavesTheBlock() {
        try (RawAllocations raw = new RawAllocations(10_000)) {
            long block = raw.allocate(6_000);
            assertThat(raw.reallocate(block, 11_000)).isZero();
            assertThat(raw.free(block)).isTrue();
            assertThat(raw.allocate(9_000)).isPositive();
        }
    }

    @Test
    void onlyTheStartOfABlockCanBeResized() {
        try (RawAllocations raw = new RawAllocations(10_000)) {
            assertThat(raw.reallocate(raw.allocate(64) + 8, 128)).isEqualTo(RawAllocations.NO_SUCH_BLOCK);
            assertThat(raw.count()).isOne();
        }
    }
}
