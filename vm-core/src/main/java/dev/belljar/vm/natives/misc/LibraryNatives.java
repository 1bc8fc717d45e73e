package dev.belljar.vm.natives.misc;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JDK's own native libraries count as linked into the VM, which implements their functions. */
@NativesOf({
    "jdk/internal/loader/NativeLibraries",
    "jdk/internal/loader/NativeLibrary",
    "jdk/internal/loader/RawNativeLibraries"
})
final class LibraryNatives {
    private static final List<String> BUILT_IN =
            List.of("java", "nio", "net", "zip", "jimage", "extnet", "management", "management_ext", "prefs", "jaas");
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

    @Native
    static boolean load(GuestThread thread, @Ref long library, String name, boolean builtIn, boolean throwOnFailure) {
        if (builtIn) {
            Fields.setLong(thread, library, "handle", 1L + BUILT_IN.indexOf(name));
            Fields.setInt(thread, library, "jniVersion", JNI_VERSION_1_8);
        } else if (throwOnFailure) {
            throw Throwables.create(
                    thread, "java/lang/UnsatisfiedLinkError", name + ": Belljar cannot load native libraries");
        }
        return builtIn;
    }

    @Native
    static boolean load0(@Ref long library, String path) {
        return false;
    }

    @Native({"unload", "unload0"})
    static void nothingWasLoaded() {}

    @Native
    static long findEntry0(long handle, String symbol) {
        return 0;
    }
}
