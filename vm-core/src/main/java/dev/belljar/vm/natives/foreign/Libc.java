package dev.belljar.vm.natives.foreign;

import dev.belljar.vm.gate.NativeText;
import dev.belljar.vm.heap.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;

/** The functions of the C library that loading libraries and attaching threads need. */
public final class Libc {
    private static final int RTLD_LAZY = 1;
    private static final int SYS_GETTID = 186;
    private static final int THREAD_ATTRIBUTES_BYTES = 64;

    private static final long DLOPEN = find("dlopen");
    private static final long DLERROR = find("dlerror");
    private static final long DLSYM = find("dlsym");
    private static final long SYSCALL = find("syscall");

    private Libc() {}

    /** A function of the C or the mathematics library, or 0. */
    public static long find(String name) {
        return Linker.nativeLinker()
                .defaultLookup()
                .find(name)
                .orElse(MemorySegment.NULL)
                .address();
    }

    static long call(long function, long a, long b) {
        return Downcall.plain(function, a, b, 0, 0, 0, 0);
    }

    /** Returns the library's handle, or 0 with the reason left for {@link #loaderError}. */
    public static long open(String name) {
        try (Arena arena = Arena.ofConfined()) {
            return call(DLOPEN, toC(arena, name), RTLD_LAZY);
        }
    }

    public static String loaderError() {
        long text = call(DLERROR, 0, 0);
        return text == 0 ? "the dynamic loader gave no reason" : NativeText.decode(bytesOf(text));
    }

    /** Returns 0 if there is no such symbol. The library 0 stands for the whole process. */
    public static long symbol(long library, String name) {
        try (Arena arena = Arena.ofConfined()) {
            return call(DLSYM, library, toC(arena, name));
        }
    }

    public static void close(long library) {
        call(find("dlclose"), library, 0);
    }

    /** The kernel's number for this thread, which is not soon reused, as a {@code pthread_t} is. */
    static int threadId() {
        return (int) call(SYSCALL, SYS_GETTID, 0);
    }

    /** The size of this thread's stack, or 0 if the system does not say. */
    static long stackBytes() {
        try (Arena arena = Arena.ofConfined()) {
            long attributes =
                    arena.allocate(THREAD_ATTRIBUTES_BYTES, Long.BYTES).address();
            MemorySegment size = arena.allocate(ValueLayout.JAVA_LONG);
            if ((int) call(find("pthread_getattr_np"), call(find("pthread_self"), 0, 0), attributes) == 0) {
                call(find("pthread_attr_getstacksize"), attributes, size.address());
                call(find("pthread_attr_destroy"), attributes, 0);
            }
            return size.get(ValueLayout.JAVA_LONG, 0);
        }
    }

    /** The bytes of a C string, without the terminator. */
    public static byte[] bytesOf(long string) {
        int length = 0;
        while (Memory.getByte(string + length) != 0) {
            length++;
        }
        return bytesAt(string, length);
    }

    public static byte[] bytesAt(long address, int length) {
        byte[] bytes = new byte[length];
        Memory.UNSAFE.copyMemory(null, address, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, length);
        return bytes;
    }

    private static long toC(Arena arena, String text) {
        byte[] bytes = NativeText.encode(text);
        return arena.allocateFrom(ValueLayout.JAVA_BYTE, Arrays.copyOf(bytes, bytes.length + 1))
                .address();
    }
}
