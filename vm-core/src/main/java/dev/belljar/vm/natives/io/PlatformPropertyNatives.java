package dev.belljar.vm.natives.io;

import dev.belljar.vm.gate.Machine;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.util.List;
import org.jspecify.annotations.Nullable;

@NativesOf("jdk/internal/util/SystemProps$Raw")
final class PlatformPropertyNatives {
    /** The library has a constant for the index of each, named after it. */
    private static final List<String> PLAIN_KEYS = List.of(
            "file.separator",
            "java.io.tmpdir",
            "line.separator",
            "native.encoding",
            "os.arch",
            "os.name",
            "os.version",
            "path.separator",
            "stderr.encoding",
            "stdin.encoding",
            "stdout.encoding",
            "sun.arch.data.model",
            "sun.cpu.endian",
            "sun.io.unicode.encoding",
            "sun.jnu.encoding",
            "user.dir",
            "user.home",
            "user.name");

    private static final List<String> LOCALE_PARTS = List.of("language", "script", "country", "variant");
    private static final List<String> LOCALE_CATEGORIES = List.of("display", "format");

    private PlatformPropertyNatives() {}

    @Native
    static @Ref long platformProperties(GuestThread thread) {
        Machine machine = thread.vm().gate().machine();
        GuestClass indices = thread.vm().bootClass(thread, "jdk/internal/util/SystemProps$Raw");
        @Ref
        long values = GuestArrays.newArray(
                thread,
                thread.vm().bootClass(thread, "java/lang/String"),
                Fields.getStaticInt(thread, indices, "FIXED_LENGTH"));
        for (String key : PLAIN_KEYS) {
            store(thread, indices, values, key.replace('.', '_'), machine.property(key));
        }
        for (String part : LOCALE_PARTS) {
            for (String category : LOCALE_CATEGORIES) {
                String specific = machine.property("user." + part + "." + category);
                store(
                        thread,
                        indices,
                        values,
                        category + "_" + part,
                        specific != null ? specific : machine.property("user." + part));
            }
        }
        return values;
    }

    private static void store(
            GuestThread thread, GuestClass indices, @Ref long values, String name, @Nullable String value) {
        if (value != null) {
            GuestArrays.setReference(
                    thread,
                    values,
                    Fields.getStaticInt(thread, indices, "_" + name + "_NDX"),
                    GuestStrings.toGuest(thread, value));
        }
    }
}
