package dev.belljar.vm.heap;

import dev.belljar.gc.RootVisitor;
import dev.belljar.vm.natives.binding.Ref;
import java.util.Arrays;

/** A growable list of guest references in host memory. Its owner reports them as roots and guards it from races. */
public final class ReferenceList {
    private long[] references = new long[32];
    private int size;

    public void add(@Ref long reference) {
        if (size == references.length) {
            references = Arrays.copyOf(references, 2 * size);
        }
        references[size++] = reference;
    }

    public int size() {
        return size;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    public void visit(RootVisitor visitor, int fromIndex) {
        for (int i = fromIndex; i < size; i++) {
            visitor.visit(references[i]);
        }
    }
}
