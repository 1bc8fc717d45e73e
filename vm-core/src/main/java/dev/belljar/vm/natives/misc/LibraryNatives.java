package dev.belljar.vm.natives.misc;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.jni.Libraries;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JDK's own native libraries count as linked into the VM, which implements their functions. */
@NativesOf({
    "jdk/internal/loader/NativeLibraries",
    "jdk/internal/loader/NativeLibrary",
    "jdk/internal/loader/RawNativeLibraries"
})
final class LibraryNatives {
    /** The library behind a linker's default lookup. */
    private static final String SYSTEM_LOOKUP = "syslookup";

    private static final List<String> BUILT_IN = List.of(
            "java",
            "nio",
            "net",
            "zip",
            "jimage",
            "extnet",
            "management",
            "management_ext",
            "prefs",
            "jaas",
            SYSTEM_LOOKUP);
    private static final int JNI_VERSION_1_8 = 0x10008;

    private LibraryNatives() {}

    @Native
    static @Nullable String findBuiltinLib(String fileName) {
        for (String name : BUILT_IN) {
            if (System.mapLibraryName(name).equals(fileName)) {
                return name;
            }
        }
        return null;
    }

    /** The library asks for no exception only on systems where a library need not be a file. */
    @Native
    static boolean load(GuestThread thread, @Ref long library, String name, boolean builtIn, boolean throwOnFailure)
            throws IOException {
        if (builtIn) {
            Fields.setLong(thread, library, "handle", handleOf(name));
            Fields.setInt(thread, library, "jniVersion", JNI_VERSION_1_8);
        } else {
            Libraries.load(thread, library, name);
        }
        return true;
    }

    /** A small number, which no library of the system has for its handle. */
    private static long handleOf(String builtIn) {
        return 1L + BUILT_IN.indexOf(builtIn);
    }

    @Native
    static void unload(GuestThread thread, String name, boolean builtIn, long handle) {
        if (!builtIn) {
            Libraries.unload(thread, handle);
        }
    }

    @Native
    static boolean load0(GuestThread thread, @Ref long library, String name) {
        long handle = Libraries.loadRaw(thread, name);
        Fields.setLong(thread, library, "handle", handle);
        return handle != 0;
    }

    @Native
    static void unload0(GuestThread thread, String name, long handle) {
        Libraries.close(thread, handle);
    }

    @Native
    static long findEntry0(GuestThread thread, long handle, String symbol) {
        if (handle == handleOf(SYSTEM_LOOKUP)) {
            return Libraries.findInSystem(thread, symbol);
        }
        return handle > BUILT_IN.size() ? Libraries.find(thread, handle, symbol) : 0;
    }
}
