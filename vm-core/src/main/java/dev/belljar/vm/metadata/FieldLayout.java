package dev.belljar.vm.metadata;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.heap.Memory;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the fields of one class lie. Each instance field is aligned to its size; small ones fill the gaps. Immutable. */
public final class FieldLayout {
    private static final int[] NO_OFFSETS = {};

    private int endOffset;
    private int[] referenceOffsets;
    private int staticReferences;
    private int staticPrimitives;

    FieldLayout(@Nullable FieldLayout inherited, List<GuestField> fields) {
        endOffset = inherited == null ? ObjectLayout.FIRST_FIELD_OFFSET : inherited.endOffset;
        referenceOffsets = inherited == null ? NO_OFFSETS : inherited.referenceOffsets;
        int[] countByShift = new int[4];
        int references = 0;
        for (int i = 0; i < fields.size(); i++) {
            GuestField field = fields.get(i);
            if (field.isStatic()) {
                int index = field.kind() == 'L' ? staticReferences++ : staticPrimitives++;
                field.offset = ObjectLayout.ARRAY_DATA_OFFSET + index * Long.BYTES;
            } else {
                countByShift[Memory.sizeShift(field.kind())]++;
                references += field.kind() == 'L' ? 1 : 0;
            }
        }
        int nextReference = referenceOffsets.length;
        if (references > 0) {
            referenceOffsets = Arrays.copyOf(referenceOffsets, nextReference + references);
        }
        int[] nextByShift = new int[4];
        for (int left = fields.size() - staticReferences - staticPrimitives; left > 0; left--) {
            int shift = largestAligned(countByShift);
            GuestField field;
            do {
                field = fields.get(nextByShift[shift]++);
            } while (field.isStatic() || Memory.sizeShift(field.kind()) != shift);
            countByShift[shift]--;
            field.offset = endOffset;
            if (field.kind() == 'L') {
                referenceOffsets[nextReference++] = endOffset;
            }
            endOffset += 1 << shift;
        }
    }

    /** Pads until some waiting size is aligned, and returns the largest such. */
    private int largestAligned(int[] countByShift) {
        for (; ; endOffset++) {
            for (int shift = Math.min(3, Integer.numberOfTrailingZeros(endOffset)); shift >= 0; shift--) {
                if (countByShift[shift] > 0) {
                    return shift;
                }
            }
        }
    }

    public int instanceBytes() {
        return (int) ObjectLayout.align(endOffset);
    }

    public int[] referenceOffsets() {
        return referenceOffsets;
    }

    public int staticReferences() {
        return staticReferences;
    }

    public int staticPrimitives() {
        return staticPrimitives;
    }
}
