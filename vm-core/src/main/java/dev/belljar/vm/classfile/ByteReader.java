package dev.belljar.vm.classfile;

/** A big-endian cursor that reports reading past its end as a truncated file. One thread uses it. */
final class ByteReader {
    private final byte[] bytes;
    private int position;

    ByteReader(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    static int u2(byte[] bytes, int offset) {
        return (bytes[offset] & 0xFF) << 8 | (bytes[offset + 1] & 0xFF);
    }

    static int s4(byte[] bytes, int offset) {
        return bytes[offset] << 24
                | (bytes[offset + 1] & 0xFF) << 16
                | (bytes[offset + 2] & 0xFF) << 8
                | (bytes[offset + 3] & 0xFF);
    }

    static ClassFileException truncated() {
        return ClassFileException.malformed("Truncated class file");
    }

    int position() {
        return position;
    }

    int u1() {
        return bytes[skip(1)] & 0xFF;
    }

    int u2() {
        int at = position;
        if (at > bytes.length - 2) {
            throw truncated();
        }
        position = at + 2;
        return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
    }

    int s4() {
        return s4(bytes, skip(4));
    }

    /** Returns the offset of the first byte skipped. */
    int skip(int count) {
        int at = position;
        if (count < 0 || count > bytes.length - at) {
            throw truncated();
        }
        position = at + count;
        return at;
    }

    /** Skips a table of attributes and returns the offset of its count. */
    int skipAttributes() {
        int start = position;
        for (int left = u2(); left > 0; left--) {
            skip(s4(bytes, skip(6) + 2));
        }
        return start;
    }
}
