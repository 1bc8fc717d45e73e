package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.ConstantPool;
import dev.belljar.vm.classfile.Descriptors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the class and array names that one class mentions, and turns each of its constants into types once. */
final class TypeTable {
    /** No class file can spell a name with a dot, so only the class's own pool entry denotes a hidden class. */
    private static final String HIDDEN_SUFFIX = ".hidden";

    final int object;
    final int throwable;

    /** The class being verified. */
    final int current;

    private final ConstantPool pool;
    private final Budget budget;
    private final Map<String, Integer> typesByName = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private final int[] typesByPoolIndex;
    private final int[] @Nullable [] signaturesByPoolIndex;
    private int[] components = new int[0];

    TypeTable(ClassFile file, boolean hidden, Budget budget) {
        this.pool = file.pool();
        this.budget = budget;
        this.typesByPoolIndex = new int[pool.size()];
        this.signaturesByPoolIndex = new int[pool.size()][];
        this.object = named("java/lang/Object");
        this.throwable = named("java/lang/Throwable");
        this.current = named(hidden ? file.name() + HIDDEN_SUFFIX : file.name());
        typesByPoolIndex[file.thisClassIndex()] = current;
    }

    /** The type for a class name or an array's descriptor. */
    int named(String name) {
        budget.spend(name.length());
        Integer known = typesByName.get(name);
        if (known != null) {
            return known;
        }
        budget.keepName(name);
        int type = Types.named(names.size(), name.charAt(0) == '[');
        names.add(name);
        typesByName.put(name, type);
        return type;
    }

    String nameOf(int type) {
        return names.get(Types.payload(type));
    }

    int ofClassEntry(int index) {
        if (typesByPoolIndex[index] == Types.TOP) {
            typesByPoolIndex[index] = named(pool.className(index));
        }
        return typesByPoolIndex[index];
    }

    /** The type of the field whose descriptor is the text at this index. */
    int ofFieldDescriptor(int index) {
        if (typesByPoolIndex[index] == Types.TOP) {
            typesByPoolIndex[index] = ofDescriptor(pool.utf8(index));
        }
        return typesByPoolIndex[index];
    }

    /** What {@code ldc} pushes for a loadable entry. */
    int ofConstant(int index) {
        return switch (pool.tag(index)) {
            case ConstantPool.CLASS -> named("java/lang/Class");
            case ConstantPool.STRING -> named("java/lang/String");
            case ConstantPool.DYNAMIC -> ofFieldDescriptor(pool.memberDescriptorIndex(index));
            default -> ofDescriptor(pool.loadableDescriptor(index));
        };
    }

    /** The type of each parameter and then of the result, for the method descriptor at this index. */
    int[] signature(int index) {
        int[] signature = signaturesByPoolIndex[index];
        if (signature == null) {
            signature = parseSignature(pool.utf8(index));
            signaturesByPoolIndex[index] = signature;
        }
        return signature;
    }

    private int[] parseSignature(String descriptor) {
        int[] types = new int[descriptor.length()];
        int count = 0;
        int at = 1;
        while (at < descriptor.length()) {
            at += descriptor.charAt(at) == ')' ? 1 : 0;
            int end = Descriptors.endOfType(descriptor, at);
            types[count++] = ofDescriptor(descriptor, at, end);
            at = end;
        }
        return Arrays.copyOf(types, count);
    }

    /** The first character of the descriptor of an array's components. */
    char componentDescriptor(int arrayType) {
        return nameOf(arrayType).charAt(1);
    }

    /** The type that a load from the array pushes. */
    int componentOf(int arrayType) {
        int number = Types.payload(arrayType);
        if (number >= components.length) {
            components = Arrays.copyOf(components, 2 * names.size());
        }
        if (components[number] == Types.TOP) {
            String name = nameOf(arrayType);
            components[number] = ofDescriptor(name, 1, name.length());
        }
        return components[number];
    }

    int arrayOf(int namedType) {
        return named("[" + Descriptors.descriptorOf(nameOf(namedType)));
    }

    private int ofDescriptor(String descriptor) {
        return ofDescriptor(descriptor, 0, descriptor.length());
    }

    private int ofDescriptor(String text, int start, int end) {
        char first = text.charAt(start);
        if (first == 'L') {
            return named(text.substring(start + 1, end - 1));
        }
        return first == '[' ? named(text.substring(start, end)) : Types.ofPrimitive(first);
    }

    /** The type as HotSpot's messages write it. */
    String describe(int type) {
        if (Types.isNamed(type)) {
            return "'" + nameOf(type) + "'";
        }
        return switch (type) {
            case Types.TOP -> "top";
            case Types.INT -> "integer";
            case Types.FLOAT -> "float";
            case Types.LONG -> "long";
            case Types.DOUBLE -> "double";
            case Types.SECOND_HALF -> "half of a long or double";
            case Types.VOID -> "void";
            case Types.NULL -> "null";
            case Types.UNINITIALIZED_THIS -> "uninitializedThis";
            default -> (Types.isNewObject(type) ? "uninitialized " : "return address from ") + Types.payload(type);
        };
    }

    Violation mismatch(String problem, int found, String expected) {
        return new Violation(problem, "Type " + describe(found) + " is not assignable to " + expected);
    }

    Violation mismatch(String problem, int found, int expected) {
        return mismatch(problem, found, describe(expected));
    }
}
