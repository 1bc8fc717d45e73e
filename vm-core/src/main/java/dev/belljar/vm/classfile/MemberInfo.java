package dev.belljar.vm.classfile;

/** What a field and a method have in common: flags, name, descriptor and attributes, read in place. Immutable. */
public abstract sealed class MemberInfo permits FieldInfo, MethodInfo {
    static final int HEADER_BYTES = 6;

    final ConstantPool pool;
    private final int offset;

    MemberInfo(ConstantPool pool, int offset) {
        this.pool = pool;
        this.offset = offset;
    }

    /** The flags that have a meaning for this member. */
    public abstract int accessFlags();

    public final String name() {
        return pool.utf8At(offset + 2);
    }

    public final String descriptor() {
        return pool.utf8At(offset + 4);
    }

    public final Attributes attributes() {
        return new Attributes(pool, offset + HEADER_BYTES);
    }

    public final boolean isStatic() {
        return (accessFlags() & AccessFlags.STATIC) != 0;
    }

    public final int descriptorIndex() {
        return ByteReader.u2(pool.bytes, offset + 4);
    }

    final int nameIndex() {
        return ByteReader.u2(pool.bytes, offset + 2);
    }

    final int writtenFlags() {
        return ByteReader.u2(pool.bytes, offset);
    }
}
