package dev.belljar.vm.image;

import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.runtime.VmFault;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.zip.CRC32;
import jdk.internal.misc.Unsafe;

/**
 * An open image, which starts with a checksum of the rest. It is read piece by piece, since mapping a file costs a host that
 * has just started more than all these reads. Any thread may read.
 */
final class ImageFile implements AutoCloseable {
    static final int CHECKSUM_BYTES = Integer.BYTES;
    static final int CHUNK_BYTES = 64 << 10;

    private final RandomAccessFile file;
    private final byte[] chunk = new byte[CHUNK_BYTES];

    ImageFile(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "r");
    }

    synchronized boolean isIntact() {
        try {
            int expected = Integer.reverseBytes(file.readInt());
            CRC32 checksum = new CRC32();
            for (int count = file.read(chunk); count > 0; count = file.read(chunk)) {
                checksum.update(chunk, 0, count);
            }
            return file.length() > CHECKSUM_BYTES && (int) checksum.getValue() == expected;
        } catch (IOException tooShortOrUnreadable) {
            return false;
        }
    }

    /** Reads as much as there is, up to the length of the array. */
    synchronized int readSome(int position, byte[] target) {
        try {
            file.seek(position);
            return file.read(target);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Fills part of a primitive array. */
    synchronized void read(int position, Object array, long offset, int bytes) {
        try {
            file.seek(position);
            for (int done = 0; done < bytes; done += CHUNK_BYTES) {
                int count = Math.min(CHUNK_BYTES, bytes - done);
                file.readFully(chunk, 0, count);
                Memory.UNSAFE.copyMemory(chunk, Unsafe.ARRAY_BYTE_BASE_OFFSET, array, offset + done, count);
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static VmFault unreadable(IOException cause) {
        return new VmFault("Cannot read the boot image", cause);
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }
}
