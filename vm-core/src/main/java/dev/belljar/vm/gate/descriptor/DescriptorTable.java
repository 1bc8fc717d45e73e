package dev.belljar.vm.gate.descriptor;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A guest's file descriptors. The numbers mean nothing to the host. Any thread may use it. */
public final class DescriptorTable {
    private final HandleTable<Descriptor> table;
    private final int limit;

    public DescriptorTable(int limit) {
        this.table = new HandleTable<>(limit);
        this.limit = limit;
    }

    /** How many descriptors may be open at once. */
    public int limit() {
        return limit;
    }

    public int openCount() {
        return table.size();
    }

    /** Takes over the caller's hold on a descriptor, even if it fails, and returns its number. */
    public int add(Descriptor descriptor) throws IOException {
        int number = table.add(descriptor);
        if (number == HandleTable.REFUSED) {
            descriptor.release();
            throw Errno.EMFILE.exception();
        }
        return number;
    }

    /** Adds both descriptors or neither. */
    public int[] addPair(Descriptor first, Descriptor second) throws IOException {
        int firstNumber;
        try {
            firstNumber = add(first);
        } catch (IOException full) {
            second.release();
            throw full;
        }
        try {
            return new int[] {firstNumber, add(second)};
        } catch (IOException full) {
            close(firstNumber);
            throw full;
        }
    }

    public @Nullable Descriptor find(int number) {
        return table.get(number);
    }

    public Descriptor get(int number) throws IOException {
        return get(number, Descriptor.class);
    }

    public <T extends Descriptor> T get(int number, Class<T> kind) throws IOException {
        Descriptor descriptor = table.get(number);
        if (!kind.isInstance(descriptor)) {
            throw Errno.EBADF.exception();
        }
        return kind.cast(descriptor);
    }

    /** A second number for the same open descriptor. */
    public int duplicate(int number) throws IOException {
        return add(get(number).retain());
    }

    public void close(int number) throws IOException {
        Descriptor descriptor = table.remove(number);
        if (descriptor == null) {
            throw Errno.EBADF.exception();
        }
        descriptor.release();
    }

    /** Disposes of every descriptor, whoever else holds it, and refuses new ones. */
    public void closeAll() {
        for (Descriptor descriptor : table.close()) {
            try {
                descriptor.dispose();
            } catch (IOException _) {
                // As at the exit of a process, nobody is left to tell, and the others must still be closed.
            }
        }
    }
}
