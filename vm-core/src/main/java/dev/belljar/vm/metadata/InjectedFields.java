package dev.belljar.vm.metadata;

import dev.belljar.vm.heap.KeepAlive;
import java.util.List;

/** Fields that the VM adds to classes of the JDK. No class file can name them, and reflection never lists them. */
public final class InjectedFields {
    /** An int: a mirror's shape, a loader's index in its table, a resolved method's id. */
    public static final String ID = "vm.id";
    /** The head of a mirror's or loader's {@link KeepAlive} chain. */
    public static final String KEPT = "vm.kept";

    public static final String STATIC_REFERENCES = "vm.staticReferences";
    public static final String STATIC_PRIMITIVES = "vm.staticPrimitives";
    /** A long: the offset of the field that a {@code MemberName} stands for. */
    public static final String INDEX = "vm.index";

    private InjectedFields() {}

    static List<String> of(String bootClassName) {
        return switch (bootClassName) {
            case "java/lang/Class" -> List.of(ID, KEPT, STATIC_REFERENCES, STATIC_PRIMITIVES);
            case "java/lang/ClassLoader" -> List.of(ID, KEPT);
            case "java/lang/invoke/ResolvedMethodName" -> List.of(ID);
            case "java/lang/invoke/MemberName" -> List.of(INDEX);
            default -> List.of();
        };
    }

    static String descriptorOf(String name) {
        return switch (name) {
            case ID -> "I";
            case INDEX -> "J";
            default -> "Ljava/lang/Object;";
        };
    }
}
