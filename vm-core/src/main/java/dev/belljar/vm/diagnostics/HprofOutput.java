package dev.belljar.vm.diagnostics;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** The framing of an HPROF 1.0.2 file: its header, its records, its table of names and its heap segments. */
final class HprofOutput {
    static final int ID_BYTES = Long.BYTES;

    /** A record's length is an unsigned int. */
    static final long MAX_RECORD_BYTES = 0xFFFF_FFFFL;

    private static final int UTF8 = 0x01;
    private static final int HEAP_DUMP_SEGMENT = 0x1C;
    private static final int HEAP_DUMP_END = 0x2C;
    private static final int SEGMENT_BYTES = 1 << 20;

    private final DataOutputStream file;
    private final ByteArrayOutputStream segmentBytes = new ByteArrayOutputStream();
    private final DataOutputStream segment = new DataOutputStream(segmentBytes);
    private final Map<String, Long> nameIds = new HashMap<>();

    HprofOutput(OutputStream stream) throws IOException {
        file = new DataOutputStream(new BufferedOutputStream(stream, SEGMENT_BYTES));
        file.writeBytes("JAVA PROFILE 1.0.2\0");
        file.writeInt(ID_BYTES);
        file.writeLong(System.currentTimeMillis());
    }

    /** Begins a record. The caller writes exactly this many bytes to the result. */
    DataOutputStream record(int tag, long lengthBytes) throws IOException {
        file.writeByte(tag);
        file.writeInt(0);
        file.writeInt((int) lengthBytes);
        return file;
    }

    /** The id of a name, which gets a record the first time. So ask before beginning a record that uses it. */
    long nameId(String name) throws IOException {
        Long id = nameIds.get(name);
        if (id == null) {
            id = nameIds.size() + 1L;
            nameIds.put(name, id);
            byte[] text = name.getBytes(StandardCharsets.UTF_8);
            record(UTF8, ID_BYTES + text.length).writeLong(id);
            file.write(text);
        }
        return id;
    }

    /** Begins a small entry of the heap dump. */
    DataOutputStream entry(int tag) throws IOException {
        if (segmentBytes.size() >= SEGMENT_BYTES) {
            endSegment();
        }
        segment.writeByte(tag);
        return segment;
    }

    /** Begins an entry whose length, with its tag, is known. A long one bypasses the buffer, in a segment of its own. */
    DataOutputStream entry(int tag, long lengthBytes) throws IOException {
        if (lengthBytes < SEGMENT_BYTES) {
            return entry(tag);
        }
        endSegment();
        record(HEAP_DUMP_SEGMENT, lengthBytes).writeByte(tag);
        return file;
    }

    void finish() throws IOException {
        endSegment();
        record(HEAP_DUMP_END, 0).flush();
    }

    private void endSegment() throws IOException {
        if (segmentBytes.size() > 0) {
            segmentBytes.writeTo(record(HEAP_DUMP_SEGMENT, segmentBytes.size()));
            segmentBytes.reset();
        }
    }
}
