package dev.belljar.vm.classfile;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The attribute table of a class, field, method, record component or method body (JVMS 4.7), searched when asked. As on
 * HotSpot, an attribute does not exist in a file older than the version that introduced it.
 */
public final class Attributes {
    public static final String ANNOTATIONS = "RuntimeVisibleAnnotations";
    public static final String PARAMETER_ANNOTATIONS = "RuntimeVisibleParameterAnnotations";
    public static final String TYPE_ANNOTATIONS = "RuntimeVisibleTypeAnnotations";
    public static final String ANNOTATION_DEFAULT = "AnnotationDefault";
    public static final String STACK_MAP_TABLE = "StackMapTable";

    static final String INVISIBLE_ANNOTATIONS = "RuntimeInvisibleAnnotations";
    static final String INVISIBLE_PARAMETER_ANNOTATIONS = "RuntimeInvisibleParameterAnnotations";
    static final String INVISIBLE_TYPE_ANNOTATIONS = "RuntimeInvisibleTypeAnnotations";
    static final String BOOTSTRAP_METHODS = "BootstrapMethods";
    static final String CODE = "Code";
    static final String CONSTANT_VALUE = "ConstantValue";
    static final String DEPRECATED = "Deprecated";
    static final String ENCLOSING_METHOD = "EnclosingMethod";
    static final String EXCEPTIONS = "Exceptions";
    static final String INNER_CLASSES = "InnerClasses";
    static final String LINE_NUMBERS = "LineNumberTable";
    static final String LOCAL_VARIABLES = "LocalVariableTable";
    static final String LOCAL_VARIABLE_TYPES = "LocalVariableTypeTable";
    static final String METHOD_PARAMETERS = "MethodParameters";
    static final String NEST_HOST = "NestHost";
    static final String NEST_MEMBERS = "NestMembers";
    static final String PERMITTED_SUBCLASSES = "PermittedSubclasses";
    static final String RECORD = "Record";
    static final String SIGNATURE = "Signature";
    static final String SOURCE_DEBUG_EXTENSION = "SourceDebugExtension";
    static final String SOURCE_FILE = "SourceFile";
    static final String SYNTHETIC = "Synthetic";

    /** Stands for the offset of an attribute that is not there. */
    static final int ABSENT = 0;

    private static final int HEADER_BYTES = 6;

    /** Where the table's count is. */
    final int offset;

    private final ConstantPool pool;

    Attributes(ConstantPool pool, int offset) {
        this.pool = pool;
        this.offset = offset;
    }

    /** One entry of MethodParameters. The index is unchecked, because reflection reports a bad one; 0 is no name. */
    public record Parameter(int nameIndex, int accessFlags) {}

    /** The generic signature. */
    public @Nullable String signature() {
        return text(SIGNATURE);
    }

    /** A copy of the named attribute's contents, without its name and length. */
    public byte @Nullable [] raw(String name) {
        int at = find(name);
        return at == ABSENT ? null : Arrays.copyOfRange(pool.bytes, at, at + lengthOf(at));
    }

    /** The classes in a method's {@code throws} clause. */
    public List<String> exceptions() {
        int at = find(EXCEPTIONS);
        return at == ABSENT ? List.of() : pool.classNamesAt(at);
    }

    public @Nullable List<Parameter> methodParameters() {
        int at = find(METHOD_PARAMETERS);
        if (at == ABSENT) {
            return null;
        }
        ByteReader in = new ByteReader(pool.bytes, at);
        Parameter[] parameters = new Parameter[in.u1()];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = new Parameter(in.u2(), in.u2());
        }
        return List.of(parameters);
    }

    /** Whether a runtime-visible annotation has this type, given as a field descriptor. */
    public boolean hasAnnotation(String descriptor) {
        int at = find(ANNOTATIONS);
        return at != ABSENT && new AnnotationScanner(pool, at, at + lengthOf(at)).contains(descriptor);
    }

    static boolean existsIn(int majorVersion, String name) {
        return majorVersion >= Versions.JAVA_17 || majorVersion >= introducedIn(name);
    }

    private static int introducedIn(String name) {
        return switch (name) {
            case SIGNATURE, ENCLOSING_METHOD, LOCAL_VARIABLE_TYPES, ANNOTATION_DEFAULT -> Versions.JAVA_5;
            case ANNOTATIONS, PARAMETER_ANNOTATIONS, TYPE_ANNOTATIONS -> Versions.JAVA_5;
            case INVISIBLE_ANNOTATIONS, INVISIBLE_PARAMETER_ANNOTATIONS, INVISIBLE_TYPE_ANNOTATIONS -> Versions.JAVA_5;
            case STACK_MAP_TABLE -> Versions.JAVA_6;
            case BOOTSTRAP_METHODS -> Versions.JAVA_7;
            case NEST_HOST, NEST_MEMBERS -> Versions.JAVA_11;
            case RECORD -> Versions.JAVA_16;
            case PERMITTED_SUBCLASSES -> Versions.JAVA_17;
            default -> Versions.OLDEST;
        };
    }

    @Nullable
    String text(String name) {
        int at = find(name);
        return at == ABSENT ? null : pool.utf8At(at);
    }

    /** The offset of the contents of the first attribute with this name. */
    int find(String name) {
        int at = offset + 2 + HEADER_BYTES;
        for (int left = ByteReader.u2(pool.bytes, offset); left > 0; left--) {
            if (isNamed(at, name)) {
                return at;
            }
            at += lengthOf(at) + HEADER_BYTES;
        }
        return ABSENT;
    }

    /** The offsets of the contents of all attributes with this name. */
    int[] findAll(String name) {
        int[] found = new int[ByteReader.u2(pool.bytes, offset)];
        int count = 0;
        int at = offset + 2 + HEADER_BYTES;
        for (int left = found.length; left > 0; left--) {
            if (isNamed(at, name)) {
                found[count++] = at;
            }
            at += lengthOf(at) + HEADER_BYTES;
        }
        return Arrays.copyOf(found, count);
    }

    private boolean isNamed(int contents, String name) {
        return pool.utf8At(contents - HEADER_BYTES).equals(name) && existsIn(pool.majorVersion, name);
    }

    private int lengthOf(int contents) {
        return ByteReader.s4(pool.bytes, contents - 4);
    }
}
