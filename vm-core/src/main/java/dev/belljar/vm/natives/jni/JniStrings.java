package dev.belljar.vm.natives.jni;

import dev.belljar.vm.classfile.ModifiedUtf8;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.loading.CoreClasses;
import dev.belljar.vm.natives.foreign.Libc;
import dev.belljar.vm.threads.Throwables;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** The JNI functions on strings. Those on a region cost no more than the region. */
final class JniStrings {
    private JniStrings() {}

    static String decode(long address) {
        if (address == 0) {
            throw new Misuse("a name or a descriptor is null");
        }
        byte[] bytes = Libc.bytesOf(address);
        return ModifiedUtf8.decode(bytes, 0, bytes.length);
    }

    static @Nullable String decodeOrNull(long address) {
        return address == 0 ? null : decode(address);
    }

    static long fromChars(JniEnv env, long address, int length) {
        if (length < 0) {
            throw Throwables.negativeArraySize(env.thread, length);
        }
        char[] chars = new char[length];
        Memory.UNSAFE.copyMemory(null, address, chars, Unsafe.ARRAY_CHAR_BASE_OFFSET, 2L * length);
        return env.local(GuestStrings.toGuest(env.thread, new String(chars)));
    }

    static int length(JniEnv env, long handle) {
        return Text.of(env, handle).length();
    }

    static long utfLength(JniEnv env, long handle) {
        return Text.of(env, handle).utfLength();
    }

    static long copyOfChars(JniEnv env, long handle, long isCopy) {
        Text text = Text.of(env, handle);
        long copy = Copies.allocate(env, 2L * text.length() + 2, isCopy);
        text.writeChars(copy);
        Memory.putChar(copy + 2L * text.length(), '\0');
        return copy;
    }

    static long copyOfUtf(JniEnv env, long handle, long isCopy) {
        Text text = Text.of(env, handle);
        long copy = Copies.allocate(env, text.utfLength() + 1, isCopy);
        text.writeUtf(copy);
        return copy;
    }

    static long charRegion(JniEnv env, long handle, int start, int length, long to) {
        Text.of(env, handle).region(env, start, length).writeChars(to);
        return 0;
    }

    static long utfRegion(JniEnv env, long handle, int start, int length, long to) {
        Text region = Text.of(env, handle).region(env, start, length);
        if (to != 0) {
            region.writeUtf(to);
        }
        return 0;
    }

    /** Only a string of two-byte characters can be shown as it is. */
    static long critical(JniEnv env, long handle, long isCopy) {
        Text text = Text.of(env, handle);
        Copies.reportCopy(isCopy, false);
        return text.shift() == 0 ? copyOfChars(env, handle, isCopy) : text.address();
    }

    static long releaseCritical(JniEnv env, long handle, long address) {
        return Text.of(env, handle).shift() == 0 ? Copies.free(env, address) : 0;
    }

    /** Characters in the guest's heap, of one byte each if the shift is 0 and of two if it is 1. */
    private record Text(long address, int length, int shift) {
        static Text of(JniEnv env, long handle) {
            CoreClasses core = env.vm.core();
            long string = env.instance(handle, core.string());
            long bytes = core.stringValue().get(string);
            int shift = (int) core.stringCoder().get(string);
            return new Text(GuestArrays.dataAddress(bytes), GuestArrays.length(bytes) >> shift, shift);
        }

        Text region(JniEnv env, int start, int count) {
            if (start < 0 || count < 0 || count > length - start) {
                throw Throwables.create(env.thread, "java/lang/StringIndexOutOfBoundsException", null);
            }
            return new Text(address + ((long) start << shift), count, shift);
        }

        char charAt(int index) {
            return shift == 0
                    ? (char) Byte.toUnsignedInt(Memory.getByte(address + index))
                    : Memory.getChar(address + 2L * index);
        }

        void writeChars(long to) {
            for (int i = 0; i < length; i++) {
                Memory.putChar(to + 2L * i, charAt(i));
            }
        }

        static int utfWidth(char c) {
            return c >= 0x800 ? 3 : c >= 0x80 || c == 0 ? 2 : 1;
        }

        long utfLength() {
            long bytes = 0;
            for (int i = 0; i < length; i++) {
                bytes += utfWidth(charAt(i));
            }
            return bytes;
        }

        /** In modified UTF-8, with a terminator. */
        void writeUtf(long to) {
            long at = to;
            for (int i = 0; i < length; i++) {
                char c = charAt(i);
                int width = utfWidth(c);
                Memory.putByte(at++, (byte) (width == 1 ? c : width == 2 ? 0xC0 | c >> 6 : 0xE0 | c >> 12));
                for (int bits = 6 * (width - 2); bits >= 0; bits -= 6) {
                    Memory.putByte(at++, (byte) (0x80 | c >> bits & 0x3F));
                }
            }
            Memory.putByte(at, (byte) 0);
        }
    }
}
