package dev.belljar.vm.classfile;

/** A declared field (JVMS 4.5). Immutable. */
public final class FieldInfo extends MemberInfo {
    FieldInfo(ConstantPool pool, int offset) {
        super(pool, offset);
    }

    @Override
    public int accessFlags() {
        return writtenFlags() & AccessFlags.OF_FIELD;
    }

    /** The pool index of a static field's initial value, or 0. Other fields ignore theirs (JVMS 4.7.2). */
    public int constantValueIndex() {
        int at = isStatic() ? attributes().find(Attributes.CONSTANT_VALUE) : Attributes.ABSENT;
        return at == Attributes.ABSENT ? 0 : ByteReader.u2(pool.bytes, at);
    }
}
