package dev.belljar.vm.natives.misc;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.heap.RawAllocations;
import dev.belljar.vm.loading.ClassLoading;
import dev.belljar.vm.loading.Definition;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.reflect.ReflectedMembers;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The natives of {@code Unsafe} that concern classes, threads and blocks of memory. */
@NativesOf("jdk/internal/misc/Unsafe")
final class UnsafeNatives {
    private UnsafeNatives() {}

    @Native
    static void registerNatives() {}

    @Native({"objectFieldOffset0", "staticFieldOffset0"})
    static long fieldOffset(GuestThread thread, @Ref long self, @Ref long field) {
        return ReflectedMembers.fieldOf(thread, field).offset();
    }

    @Native
    static @Ref long staticFieldBase0(GuestThread thread, @Ref long self, @Ref long field) {
        return ReflectedMembers.fieldOf(thread, field).staticBase();
    }

    @Native
    static long objectFieldOffset1(GuestThread thread, @Ref long self, GuestClass type, String name) {
        for (GuestField field : type.members().fields()) {
            if (field.name().equals(name)) {
                return field.offset();
            }
        }
        throw Throwables.create(thread, "java/lang/InternalError", name);
    }

    @Native
    static int arrayBaseOffset0(GuestThread thread, @Ref long self, GuestClass type) {
        requireArray(thread, type);
        return ObjectLayout.ARRAY_DATA_OFFSET;
    }

    @Native
    static int arrayIndexScale0(GuestThread thread, @Ref long self, GuestClass type) {
        requireArray(thread, type);
        return 1 << type.elementShift();
    }

    private static void requireArray(GuestThread thread, GuestClass type) {
        if (!type.isArray()) {
            throw Throwables.create(thread, "java/lang/IllegalArgumentException", "not an array class");
        }
    }

    @Native
    static boolean shouldBeInitialized0(@Ref long self, GuestClass type) {
        return !type.isInitialized();
    }

    @Native
    static void ensureClassInitialized0(GuestThread thread, @Ref long self, GuestClass type) {
        thread.vm().initializer().initialize(thread, type);
    }

    @Native
    static @Ref long allocateInstance(GuestThread thread, @Ref long self, GuestClass type) {
        return thread.vm().heap().newUnconstructed(thread, type);
    }

    @Native
    static GuestClass defineClass0(
            GuestThread thread,
            @Ref long self,
            @Nullable String name,
            @Ref long bytes,
            int offset,
            int length,
            @Ref long loader,
            @Ref long domain) {
        GuestArrays.checkRange(thread, bytes, offset, length);
        ClassLoading loading = thread.vm().loading();
        return loading.define(
                thread,
                new Definition(
                        loading.loaders().of(thread, loader),
                        name == null ? null : name.replace('.', '/'),
                        GuestArrays.toHostBytes(bytes, offset, length),
                        domain,
                        null,
                        null));
    }

    @Native
    static void throwException(GuestThread thread, @Ref long self, @Ref long throwable) {
        throw throwable == 0 ? Throwables.nullPointer(thread) : Throwables.raise(thread, throwable);
    }

    @Native
    static void park(GuestThread thread, @Ref long self, boolean absolute, long time) {
        if (time < 0 || (absolute && time == 0)) {
            return;
        }
        thread.park(absolute ? Math.max(1, TimeUnit.MILLISECONDS.toNanos(time - System.currentTimeMillis())) : time);
    }

    @Native
    static void unpark(GuestThread thread, @Ref long self, @Ref long object) {
        GuestThread target = object == 0 ? null : thread.vm().threads().of(thread, object);
        if (target != null) {
            target.unpark();
        }
    }

    @Native
    static long allocateMemory0(GuestThread thread, @Ref long self, long bytes) {
        return thread.vm().rawAllocations().allocate(bytes);
    }

    @Native
    static long reallocateMemory0(GuestThread thread, @Ref long self, long address, long bytes) {
        long moved = thread.vm().rawAllocations().reallocate(address, bytes);
        if (moved == RawAllocations.NO_SUCH_BLOCK) {
            throw notAllocated(thread, address);
        }
        return moved;
    }

    @Native
    static void freeMemory0(GuestThread thread, @Ref long self, long address) {
        if (!thread.vm().rawAllocations().free(address)) {
            throw notAllocated(thread, address);
        }
    }

    private static GuestException notAllocated(GuestThread thread, long address) {
        return Throwables.create(
                thread, "java/lang/InternalError", "No memory is allocated at 0x" + Long.toHexString(address));
    }

    @Native
    static void setMemory0(@Ref long self, @Ref long base, long offset, long bytes, byte value) {
        Memory.UNSAFE.setMemory(base + offset, bytes, value);
    }

    @Native
    static void copyMemory0(@Ref long self, @Ref long from, long fromOffset, @Ref long to, long toOffset, long bytes) {
        Memory.copy(from + fromOffset, to + toOffset, bytes);
    }

    @Native
    static void copySwapMemory0(
            @Ref long self,
            @Ref long from,
            long fromOffset,
            @Ref long to,
            long toOffset,
            long bytes,
            long elementBytes) {
        Memory.UNSAFE.copySwapMemory(from + fromOffset, to + toOffset, bytes, elementBytes);
    }

    @Native
    static int getLoadAverage0(@Ref long self, @Ref long averages, int count) {
        double[] values = new double[count];
        int found = Memory.UNSAFE.getLoadAverage(values, count);
        for (int i = 0; i < found; i++) {
            Memory.putLong(GuestArrays.elementAddress(averages, i, 3), Double.doubleToRawLongBits(values[i]));
        }
        return found;
    }
}
