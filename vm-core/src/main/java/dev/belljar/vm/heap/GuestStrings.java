package dev.belljar.vm.heap;

import dev.belljar.vm.loading.CoreClasses;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.nio.charset.StandardCharsets;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** Copies strings between host and guest. New strings are rooted in the thread's locals. */
public final class GuestStrings {
    private static final byte LATIN1 = 0;
    private static final byte UTF16 = 1;

    private GuestStrings() {}

    /** A null is the guest's NullPointerException. */
    public static String toHost(GuestThread thread, @Ref long string) {
        if (string == 0) {
            throw Throwables.nullPointer(thread);
        }
        return toHost(thread.vm(), string);
    }

    public static String toHost(Vm vm, @Ref long string) {
        long bytes = vm.core().stringValue().get(string);
        if (vm.core().stringCoder().get(string) == LATIN1) {
            return new String(GuestArrays.toHostBytes(bytes), StandardCharsets.ISO_8859_1);
        }
        char[] chars = new char[GuestArrays.length(bytes) / 2];
        Memory.UNSAFE.copyMemory(
                null, GuestArrays.dataAddress(bytes), chars, Unsafe.ARRAY_CHAR_BASE_OFFSET, 2L * chars.length);
        return new String(chars);
    }

    public static @Nullable String toHostOrNull(GuestThread thread, @Ref long string) {
        return string == 0 ? null : toHost(thread, string);
    }

    public static @Ref long toGuest(GuestThread thread, String text) {
        boolean latin1 = isLatin1(text);
        long bytes;
        if (latin1) {
            bytes = GuestArrays.newBytes(thread, text.getBytes(StandardCharsets.ISO_8859_1));
        } else {
            bytes = GuestArrays.newPrimitives(thread, 'B', 2 * text.length());
            Memory.UNSAFE.copyMemory(
                    text.toCharArray(),
                    Unsafe.ARRAY_CHAR_BASE_OFFSET,
                    null,
                    GuestArrays.dataAddress(bytes),
                    2L * text.length());
        }
        CoreClasses core = thread.vm().core();
        long string = thread.vm().heap().newInstance(thread, core.string());
        core.stringValue().set(thread, string, bytes);
        core.stringCoder().set(thread, string, latin1 ? LATIN1 : UTF16);
        return string;
    }

    public static @Ref long toGuestOrNull(GuestThread thread, @Nullable String text) {
        return text == null ? 0 : toGuest(thread, text);
    }

    public static @Ref long toGuestArray(GuestThread thread, @Nullable String[] texts) {
        long array = GuestArrays.newArray(thread, thread.vm().core().string(), texts.length);
        for (int i = 0; i < texts.length; i++) {
            GuestArrays.setReference(thread, array, i, toGuestOrNull(thread, texts[i]));
        }
        return array;
    }

    private static boolean isLatin1(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return false;
            }
        }
        return true;
    }
}
