package dev.belljar.vm.classfile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One parsed class file (JVMS 4.1). Parsing only finds where the constants and members lie; the rest is decoded when
 * asked for. Any thread may use it: what it caches is immutable, so a race only repeats work.
 */
public final class ClassFile {
    private static final int MAGIC = 0xCAFEBABE;

    private final byte[] bytes;
    private final ConstantPool pool;
    private final List<FieldInfo> fields;
    private final List<MethodInfo> methods;
    private final Attributes attributes;
    private final int endOffset;
    private @Nullable List<BootstrapMethod> bootstrapMethods;

    private ClassFile(ConstantPool pool) {
        this.bytes = pool.bytes;
        this.pool = pool;
        ByteReader in = new ByteReader(bytes, pool.endOffset);
        in.skip(6);
        in.skip(2 * in.u2());
        FieldInfo[] fieldTable = new FieldInfo[in.u2()];
        for (int i = 0; i < fieldTable.length; i++) {
            fieldTable[i] = new FieldInfo(pool, in.skip(MemberInfo.HEADER_BYTES));
            in.skipAttributes();
        }
        MethodInfo[] methodTable = new MethodInfo[in.u2()];
        for (int i = 0; i < methodTable.length; i++) {
            methodTable[i] = new MethodInfo(pool, in.skip(MemberInfo.HEADER_BYTES));
            in.skipAttributes();
        }
        this.fields = List.of(fieldTable);
        this.methods = List.of(methodTable);
        this.attributes = new Attributes(pool, in.skipAttributes());
        this.endOffset = in.position();
    }

    /**
     * Parses a class file. The result keeps the array, which must not change afterwards.
     *
     * @param trusted whether to skip the format checks of JVMS 4.8, as for the JDK's own classes
     * @throws ClassFileException if the file is malformed or its version is not supported
     */
    public static ClassFile parse(byte[] bytes, boolean trusted, boolean previewEnabled) {
        return parse(bytes, null, trusted, previewEnabled);
    }

    /** The same, where the name that was asked for stands in messages about a file too broken to tell its own. */
    public static ClassFile parse(
            byte[] bytes, @Nullable String expectedName, boolean trusted, boolean previewEnabled) {
        String shownName = expectedName == null ? ConstantPool.UNKNOWN_CLASS : expectedName;
        ByteReader in = new ByteReader(bytes, 0);
        int magic = in.s4();
        int minor = in.u2();
        int major = in.u2();
        if (magic != MAGIC) {
            throw ClassFileException.malformed(
                    "Incompatible magic value " + Integer.toUnsignedString(magic) + " in class file " + shownName);
        }
        ConstantPool pool;
        try {
            pool = new ConstantPool(bytes, major, shownName);
        } catch (ClassFileException unreadable) {
            // A later version may well have constants that are unknown here.
            Versions.check(shownName, major, minor, trusted || previewEnabled);
            throw unreadable;
        }
        Versions.check(pool.claimedClassName(), major, minor, trusted || previewEnabled);
        if (trusted) {
            return new ClassFile(pool);
        }
        ClassFormat format = new ClassFormat(pool);
        format.checkHeader();
        ClassFile file = new ClassFile(pool);
        format.checkBody(file);
        return file;
    }

    /** The array that was parsed, not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    public int majorVersion() {
        return pool.majorVersion;
    }

    public int minorVersion() {
        return ByteReader.u2(bytes, 4);
    }

    public ConstantPool pool() {
        return pool;
    }

    /** The flags that have a meaning for a class. */
    public int accessFlags() {
        return AccessFlags.ofClass(ByteReader.u2(bytes, pool.endOffset), AccessFlags.OF_CLASS, pool.majorVersion);
    }

    public boolean isInterface() {
        return (accessFlags() & AccessFlags.INTERFACE) != 0;
    }

    public int thisClassIndex() {
        return ByteReader.u2(bytes, pool.endOffset + 2);
    }

    public String name() {
        return pool.className(thisClassIndex());
    }

    /** Null only for {@code java/lang/Object}. */
    public @Nullable String superName() {
        int index = ByteReader.u2(bytes, pool.endOffset + 4);
        return index == 0 ? null : pool.className(index);
    }

    public List<String> interfaceNames() {
        return pool.classNamesAt(pool.endOffset + 6);
    }

    public List<FieldInfo> fields() {
        return fields;
    }

    public List<MethodInfo> methods() {
        return methods;
    }

    public Attributes attributes() {
        return attributes;
    }

    public @Nullable String sourceFile() {
        return attributes.text(Attributes.SOURCE_FILE);
    }

    /** The pool index of the class that this one claims as its nest host, or 0. */
    public int nestHostIndex() {
        int at = attributes.find(Attributes.NEST_HOST);
        return at == Attributes.ABSENT ? 0 : ByteReader.u2(bytes, at);
    }

    public List<String> nestMembers() {
        int at = attributes.find(Attributes.NEST_MEMBERS);
        return at == Attributes.ABSENT ? List.of() : pool.classNamesAt(at);
    }

    /** Null unless the class is sealed. */
    public @Nullable List<String> permittedSubclasses() {
        int at = attributes.find(Attributes.PERMITTED_SUBCLASSES);
        return at == Attributes.ABSENT ? null : pool.classNamesAt(at);
    }

    public List<InnerClass> innerClasses() {
        int at = attributes.find(Attributes.INNER_CLASSES);
        return at == Attributes.ABSENT
                ? List.of()
                : new InnerClassTable(pool, new ByteReader(bytes, at)).consistentRows();
    }

    public @Nullable EnclosingMethod enclosingMethod() {
        int at = attributes.find(Attributes.ENCLOSING_METHOD);
        if (at == Attributes.ABSENT) {
            return null;
        }
        int classIndex = ByteReader.u2(bytes, at);
        int method = ByteReader.u2(bytes, at + 2);
        return method == 0
                ? new EnclosingMethod(classIndex, null, null)
                : new EnclosingMethod(classIndex, pool.utf8(pool.first(method)), pool.utf8(pool.second(method)));
    }

    /** Null unless the class has a Record attribute. */
    public @Nullable List<RecordComponent> recordComponents() {
        int at = attributes.find(Attributes.RECORD);
        if (at == Attributes.ABSENT) {
            return null;
        }
        ByteReader in = new ByteReader(bytes, at);
        RecordComponent[] components = new RecordComponent[in.u2()];
        for (int i = 0; i < components.length; i++) {
            components[i] = new RecordComponent(
                    pool.utf8(in.u2()), pool.utf8(in.u2()), new Attributes(pool, in.skipAttributes()));
        }
        return List.of(components);
    }

    /** The entry that {@link ConstantPool#bootstrapIndex} names. */
    public BootstrapMethod bootstrapMethod(int index) {
        List<BootstrapMethod> all = bootstrapMethods;
        if (all == null) {
            ByteReader in = new ByteReader(bytes, attributes.find(Attributes.BOOTSTRAP_METHODS));
            BootstrapMethod[] table = new BootstrapMethod[in.u2()];
            for (int i = 0; i < table.length; i++) {
                table[i] = new BootstrapMethod(bytes, in.skip(2));
                in.skip(2 * in.u2());
            }
            all = List.of(table);
            bootstrapMethods = all;
        }
        return all.get(index);
    }

    int endOffset() {
        return endOffset;
    }
}
