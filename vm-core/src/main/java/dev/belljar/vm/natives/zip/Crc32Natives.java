package dev.belljar.vm.natives.zip;

import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.RawBuffers;
import java.util.zip.CRC32;

/** CRC-32 on the host's vectorised routine, which always starts afresh while the guest passes a running value. */
@NativesOf("java/util/zip/CRC32")
final class Crc32Natives {
    private static final int POLYNOMIAL = 0xEDB88320;

    private Crc32Natives() {}

    @Native
    static int update(int crc, int value) {
        int register = ~crc ^ (value & 0xFF);
        for (int bit = 0; bit < Byte.SIZE; bit++) {
            register = (register >>> 1) ^ (POLYNOMIAL & -(register & 1));
        }
        return ~register;
    }

    @Native
    static int updateBytes0(int crc, @Ref long bytes, int offset, int length) {
        return updateByteBuffer0(crc, GuestArrays.dataAddress(bytes), offset, length);
    }

    @Native
    static int updateByteBuffer0(int crc, long address, int offset, int length) {
        CRC32 checksum = new CRC32();
        if (crc != 0) {
            int prefix = wordWithChecksum(crc);
            for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
                checksum.update(prefix >>> shift);
            }
        }
        checksum.update(RawBuffers.view(address + offset, length));
        return (int) checksum.getValue();
    }

    /** The four bytes, lowest first, whose checksum is this: the register run backwards for 32 steps. */
    private static int wordWithChecksum(int crc) {
        int register = ~crc;
        for (int bit = 0; bit < Integer.SIZE; bit++) {
            int fedBack = register >>> (Integer.SIZE - 1);
            register = (register ^ (POLYNOMIAL & -fedBack)) << 1 | fedBack;
        }
        return ~register;
    }
}
