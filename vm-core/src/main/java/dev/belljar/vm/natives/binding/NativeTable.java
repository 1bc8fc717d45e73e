package dev.belljar.vm.natives.binding;

import dev.belljar.vm.threads.GuestThread;

/** The natives of one host class. Subclasses are generated. */
public abstract class NativeTable {
    /** The index of a native, or -1. See {@link Native} for shapes. */
    public abstract int find(String name, String shape, boolean replacing);

    /** Takes the arguments from consecutive slots at an address, and returns the result in slot form. */
    public abstract long invoke(int index, GuestThread thread, long arguments);
}
