package dev.belljar.vm.classfile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The constants of one class file (JVMS 4.4). An accessor expects an index whose {@link #tag} fits it. Threads may race
 * to decode a text, and either result serves.
 */
public final class ConstantPool {
    public static final int UTF8 = 1;
    public static final int INTEGER = 3;
    public static final int FLOAT = 4;
    public static final int LONG = 5;
    public static final int DOUBLE = 6;
    public static final int CLASS = 7;
    public static final int STRING = 8;
    public static final int FIELD_REF = 9;
    public static final int METHOD_REF = 10;
    public static final int INTERFACE_METHOD_REF = 11;
    public static final int NAME_AND_TYPE = 12;
    public static final int METHOD_HANDLE = 15;
    public static final int METHOD_TYPE = 16;
    public static final int DYNAMIC = 17;
    public static final int INVOKE_DYNAMIC = 18;
    static final int MODULE = 19;
    static final int PACKAGE = 20;

    static final String UNKNOWN_CLASS = "<Unknown>";

    private static final int COUNT_OFFSET = 8;

    final byte[] bytes;
    final int majorVersion;
    final int endOffset;

    /** Where the tag of each entry is; 0 for index 0 and for the index after a long or a double. */
    private final int[] offsets;

    private final @Nullable String[] texts;

    /** Skims the pool. This loop runs for every constant of every class, so it makes no calls. */
    ConstantPool(byte[] bytes, int majorVersion, String shownName) {
        int count = new ByteReader(bytes, COUNT_OFFSET).u2();
        int[] starts = new int[count];
        int at = COUNT_OFFSET + 2;
        int lastStart = bytes.length - 3;
        for (int index = 1; index < count; index++) {
            if (at > lastStart) {
                throw ByteReader.truncated();
            }
            starts[index] = at;
            switch (bytes[at]) {
                case UTF8 -> at += 3 + ((bytes[at + 1] & 0xFF) << 8 | (bytes[at + 2] & 0xFF));
                case CLASS, STRING, METHOD_TYPE, MODULE, PACKAGE -> at += 3;
                case METHOD_HANDLE -> at += 4;
                case INTEGER, FLOAT, FIELD_REF, METHOD_REF, INTERFACE_METHOD_REF -> at += 5;
                case NAME_AND_TYPE, DYNAMIC, INVOKE_DYNAMIC -> at += 5;
                case LONG, DOUBLE -> {
                    at += 9;
                    index++;
                }
                default ->
                    throw ClassFileException.malformed(
                            "Unknown constant tag " + (bytes[at] & 0xFF) + " in class file " + shownName);
            }
        }
        this.bytes = bytes;
        this.majorVersion = majorVersion;
        this.offsets = starts;
        this.texts = new String[count];
        this.endOffset = at;
    }

    /** One more than the highest index. */
    public int size() {
        return offsets.length;
    }

    /** The kind of entry, or 0 if the index is out of range or unusable. */
    public int tag(int index) {
        return index <= 0 || index >= offsets.length || offsets[index] == 0 ? 0 : bytes[offsets[index]];
    }

    public String utf8(int index) {
        String text = texts[index];
        if (text == null) {
            text = ModifiedUtf8.decode(bytes, offsets[index] + 3, first(index));
            texts[index] = text;
        }
        return text;
    }

    public String className(int index) {
        return utf8(first(index));
    }

    public String string(int index) {
        return utf8(first(index));
    }

    public int intBits(int index) {
        return ByteReader.s4(bytes, offsets[index] + 1);
    }

    public long longBits(int index) {
        return (long) intBits(index) << 32 | (ByteReader.s4(bytes, offsets[index] + 5) & 0xFFFF_FFFFL);
    }

    public int memberClassIndex(int index) {
        return first(index);
    }

    /** The name in a field, method, dynamic constant or call site entry. */
    public String memberName(int index) {
        return utf8(first(second(index)));
    }

    /** The descriptor in a field, method, dynamic constant or call site entry. */
    public String memberDescriptor(int index) {
        return utf8(memberDescriptorIndex(index));
    }

    /** The index of the text that {@link #memberDescriptor} returns. */
    public int memberDescriptorIndex(int index) {
        return second(second(index));
    }

    public int nameAndTypeIndex(int memberIndex) {
        return second(memberIndex);
    }

    public String nameIn(int nameAndTypeIndex) {
        return utf8(first(nameAndTypeIndex));
    }

    public String descriptorIn(int nameAndTypeIndex) {
        return utf8(second(nameAndTypeIndex));
    }

    public int bootstrapIndex(int index) {
        return first(index);
    }

    /** One of the {@code REF_} constants of {@link java.lang.invoke.MethodHandleInfo}. */
    public int methodHandleKind(int index) {
        return bytes[offsets[index] + 1] & 0xFF;
    }

    public int methodHandleMemberIndex(int index) {
        return ByteReader.u2(bytes, offsets[index] + 2);
    }

    public String methodTypeDescriptor(int index) {
        return utf8(first(index));
    }

    /** Whether {@code ldc} or a bootstrap method can take the entry (JVMS 4.4, table C). */
    public boolean isLoadable(int index) {
        int tag = tag(index);
        return (tag >= INTEGER && tag <= STRING) || (tag >= METHOD_HANDLE && tag <= DYNAMIC);
    }

    /** The field descriptor of what a loadable entry pushes. */
    public String loadableDescriptor(int index) {
        return switch (tag(index)) {
            case INTEGER -> "I";
            case FLOAT -> "F";
            case LONG -> "J";
            case DOUBLE -> "D";
            case CLASS -> "Ljava/lang/Class;";
            case STRING -> "Ljava/lang/String;";
            case METHOD_HANDLE -> "Ljava/lang/invoke/MethodHandle;";
            case METHOD_TYPE -> "Ljava/lang/invoke/MethodType;";
            default -> memberDescriptor(index);
        };
    }

    /** The name that the file gives its class, for messages about a file that has not been checked. */
    String claimedClassName() {
        int index = endOffset + 4 <= bytes.length ? ByteReader.u2(bytes, endOffset + 2) : 0;
        return tag(index) == CLASS && tag(first(index)) == UTF8 ? className(index) : UNKNOWN_CLASS;
    }

    /** The first two-byte item of an entry; for a text, its length in bytes. */
    int first(int index) {
        int at = offsets[index];
        return (bytes[at + 1] & 0xFF) << 8 | (bytes[at + 2] & 0xFF);
    }

    int second(int index) {
        int at = offsets[index];
        return (bytes[at + 3] & 0xFF) << 8 | (bytes[at + 4] & 0xFF);
    }

    int textOffset(int index) {
        return offsets[index] + 3;
    }

    /** The text whose index is written at an offset of the file. */
    String utf8At(int offset) {
        return utf8((bytes[offset] & 0xFF) << 8 | (bytes[offset + 1] & 0xFF));
    }

    /** Reads a count and that many class indexes. */
    List<String> classNamesAt(int offset) {
        String[] names = new String[ByteReader.u2(bytes, offset)];
        for (int i = 0; i < names.length; i++) {
            names[i] = className(ByteReader.u2(bytes, offset + 2 + 2 * i));
        }
        return List.of(names);
    }
}
