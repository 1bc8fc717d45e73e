package dev.belljar.vm.threads;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jdk.internal.misc.Unsafe;

/**
 * A throwable's {@code backtrace}: a {@code long[]} with a method id and a bytecode index for each frame. If any of the
 * classes could unload, it is an {@code Object[]} of that array and their mirrors.
 */
public final class Backtraces {
    /** HotSpot's default. */
    public static final int MAX_DEPTH = 1024;
    /** Set in the first entry if a hidden frame lay above it. */
    private static final long BELOW_HIDDEN_FRAME = 1L << 31;

    private Backtraces() {}

    /** Records the thread's stack, without the frames that are making the throwable. */
    public static void fillIn(GuestThread thread, @Ref long throwable) {
        GuestClass type = thread.vm().classes().of(throwable);
        Frames frames = new Frames(thread);
        boolean more = frames.next();
        while (more
                && frames.method().name().equals("fillInStackTrace")
                && type.isSubtypeOf(frames.method().owner())) {
            more = frames.next();
        }
        while (more
                && frames.method().isConstructor()
                && type.isSubtypeOf(frames.method().owner())) {
            more = frames.next();
        }
        long flags = more && frames.method().isHidden() ? BELOW_HIDDEN_FRAME : 0;
        long[] entries = new long[32];
        int depth = 0;
        Set<GuestClass> mortal = null;
        for (; more && depth < MAX_DEPTH; more = frames.next()) {
            GuestMethod method = frames.method();
            if (!method.isHidden()) {
                entries = depth < entries.length ? entries : Arrays.copyOf(entries, 4 * depth);
                entries[depth++] = (long) method.id() << 32 | (frames.bci() + 1);
                if (!method.owner().isPermanent()) {
                    mortal = mortal != null ? mortal : new HashSet<>();
                    mortal.add(method.owner());
                }
            }
        }
        entries[0] |= flags;
        long backtrace = GuestArrays.newPrimitives(thread, 'J', depth);
        Memory.UNSAFE.copyMemory(
                entries, Unsafe.ARRAY_LONG_BASE_OFFSET, null, GuestArrays.dataAddress(backtrace), 8L * depth);
        if (mortal != null) {
            backtrace = GuestArrays.newObjects(thread, backtrace, Mirrors.toGuestArray(thread, List.copyOf(mortal)));
        }
        Fields.setReference(thread, throwable, "backtrace", backtrace);
        Fields.setInt(thread, throwable, "depth", depth);
    }

    public static int depth(Vm vm, @Ref long backtrace) {
        return GuestArrays.length(entriesOf(vm, backtrace));
    }

    public static GuestMethod method(Vm vm, @Ref long backtrace, int index) {
        return vm.methods().byId((int) (entry(vm, backtrace, index) >>> 32));
    }

    /** -1 in a native. */
    public static int bci(Vm vm, @Ref long backtrace, int index) {
        return (int) (entry(vm, backtrace, index) & ~BELOW_HIDDEN_FRAME) - 1;
    }

    public static boolean topFrameWasHidden(Vm vm, @Ref long backtrace) {
        return (entry(vm, backtrace, 0) & BELOW_HIDDEN_FRAME) != 0;
    }

    private static long entry(Vm vm, @Ref long backtrace, int index) {
        return Memory.getLong(GuestArrays.elementAddress(entriesOf(vm, backtrace), index, 3));
    }

    private static @Ref long entriesOf(Vm vm, @Ref long backtrace) {
        return vm.classes().of(backtrace).elementType().isPrimitive()
                ? backtrace
                : GuestArrays.getReference(backtrace, 0);
    }
}
