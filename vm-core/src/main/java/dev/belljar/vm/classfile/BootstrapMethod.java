package dev.belljar.vm.classfile;

/** One entry of BootstrapMethods (JVMS 4.7.23), read in place. Immutable. */
public final class BootstrapMethod {
    private final byte[] bytes;
    private final int offset;

    BootstrapMethod(byte[] bytes, int offset) {
        this.bytes = bytes;
        this.offset = offset;
    }

    public int methodHandleIndex() {
        return ByteReader.u2(bytes, offset);
    }

    /** The pool indexes of the static arguments, in a new array. */
    public int[] argumentIndexes() {
        ByteReader in = new ByteReader(bytes, offset + 2);
        int[] indexes = new int[in.u2()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = in.u2();
        }
        return indexes;
    }
}
