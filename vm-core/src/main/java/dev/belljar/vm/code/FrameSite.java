package dev.belljar.vm.code;

import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.heap.RootSource;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Describes a suspended frame that is not the interpreter's: a place in compiled code, a native, or an entry from the VM. */
public final class FrameSite {
    private final int frameBytes;
    private final int[] referenceSlots;
    private final @Nullable Scope scope;
    private final @Nullable RootSource compiledCode;
    int id;

    /**
     * @param compiledCode reports what the code refers to, which must live while the frame does
     */
    public FrameSite(int frameBytes, int[] referenceSlots, @Nullable Scope scope, @Nullable RootSource compiledCode) {
        this.frameBytes = frameBytes;
        this.referenceSlots = referenceSlots;
        this.scope = scope;
        this.compiledCode = compiledCode;
    }

    /** A frame that holds a method's arguments and nothing else. */
    public static FrameSite ofArguments(GuestMethod method) {
        String kinds = method.argumentKinds();
        int[] slots = new int[kinds.length()];
        int count = 0;
        for (int i = 0; i < slots.length; i++) {
            if (kinds.charAt(i) == 'L') {
                slots[count++] = i;
            }
        }
        return new FrameSite(
                Long.BYTES * (slots.length + 1), Arrays.copyOf(slots, count), new Scope(method, -1, null), null);
    }

    /** Makes the frame that starts at {@code frame} the thread's top frame, and returns its end. */
    public long enter(long env, long frame) {
        long sp = frame + frameBytes;
        SiteWord.setBelow(sp, word());
        Memory.putLong(env + Env.TOP, sp);
        return sp;
    }

    public int word() {
        return ~id;
    }

    public int frameBytes() {
        return frameBytes;
    }

    public int[] referenceSlots() {
        return referenceSlots;
    }

    /** Null if the frame belongs to no method. */
    public @Nullable Scope scope() {
        return scope;
    }

    public @Nullable RootSource compiledCode() {
        return compiledCode;
    }
}
