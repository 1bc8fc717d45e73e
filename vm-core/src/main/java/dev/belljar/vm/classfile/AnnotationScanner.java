package dev.belljar.vm.classfile;

/**
 * Looks through one annotations attribute (JVMS 4.7.16). Format checking leaves annotations alone, so the search just
 * ends where they are damaged. One thread uses it.
 */
final class AnnotationScanner {
    private static final int MAX_NESTING = 256;

    private final ConstantPool pool;
    private final int end;
    private int position;

    AnnotationScanner(ConstantPool pool, int start, int end) {
        this.pool = pool;
        this.position = start;
        this.end = end;
    }

    boolean contains(String descriptor) {
        for (int left = u2(); left > 0 && position < end; left--) {
            int type = u2();
            if (pool.tag(type) == ConstantPool.UTF8 && pool.utf8(type).equals(descriptor)) {
                return true;
            }
            skipValues(2, 0);
        }
        return false;
    }

    /** Skips a count and that many values, each after a name of the given size. */
    private void skipValues(int nameBytes, int nesting) {
        for (int left = u2(); left > 0 && position < end; left--) {
            position += nameBytes;
            int tag = position < end && nesting < MAX_NESTING ? pool.bytes[position++] : 0;
            switch (tag) {
                case 'B', 'C', 'D', 'F', 'I', 'J', 'S', 'Z', 's', 'c' -> position += 2;
                case 'e' -> position += 4;
                case '[' -> skipValues(0, nesting + 1);
                case '@' -> {
                    position += 2;
                    skipValues(2, nesting + 1);
                }
                default -> position = end;
            }
        }
    }

    private int u2() {
        position += 2;
        return position <= end ? ByteReader.u2(pool.bytes, position - 2) : 0;
    }
}
