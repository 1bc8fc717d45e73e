package dev.belljar.gc;

/** Where {@code java.lang.ref} keeps the fields that the collector reads and writes. */
record ReferenceLayout(int referentOffset, int nextOffset, int discoveredOffset, int softTimestampOffset) {
    ReferenceLayout {
        if (referentOffset <= 0 || referentOffset >= ShapeTable.MAP_SPAN_BYTES) {
            throw new IllegalArgumentException(
                    "The referent must be among an object's first 64 words, not at offset " + referentOffset);
        }
    }
}
