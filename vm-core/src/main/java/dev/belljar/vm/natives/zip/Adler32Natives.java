package dev.belljar.vm.natives.zip;

import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.RawBuffers;
import java.util.zip.Adler32;

/** Adler-32 on the host's vectorised routine, whose result for the new bytes is combined with the running value. */
@NativesOf("java/util/zip/Adler32")
final class Adler32Natives {
    private static final int MODULUS = 65521;

    private Adler32Natives() {}

    @Native
    static int update(int adler, int value) {
        int sum = 1 + (value & 0xFF);
        return combine(adler, sum << Short.SIZE | sum, 1);
    }

    @Native
    static int updateBytes(int adler, @Ref long bytes, int offset, int length) {
        return updateByteBuffer(adler, GuestArrays.dataAddress(bytes), offset, length);
    }

    @Native
    static int updateByteBuffer(int adler, long address, int offset, int length) {
        Adler32 checksum = new Adler32();
        checksum.update(RawBuffers.view(address + offset, length));
        return combine(adler, (int) checksum.getValue(), length);
    }

    // The low half is 1 plus the sum of the bytes; the high half is the sum of the low half's values after each byte.
    private static int combine(int first, int second, int secondLength) {
        long carried = (first & 0xFFFF) + MODULUS - 1L;
        long low = (carried + (second & 0xFFFF)) % MODULUS;
        long high = (carried * secondLength + (first >>> Short.SIZE) + (second >>> Short.SIZE)) % MODULUS;
        return (int) (high << Short.SIZE | low);
    }
}
