package dev.belljar.vm.classfile;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Takes well-formed field and method descriptors apart (JVMS 4.3). Stateless. */
public final class Descriptors {
    public static final int MAX_ARRAY_DIMENSIONS = 255;

    private Descriptors() {}

    /** The field descriptor of each parameter. */
    public static List<String> parameterTypes(String methodDescriptor) {
        List<String> types = new ArrayList<>();
        int at = 1;
        while (methodDescriptor.charAt(at) != ')') {
            int end = endOfType(methodDescriptor, at);
            types.add(methodDescriptor.substring(at, end));
            at = end;
        }
        return types;
    }

    /** A field descriptor, or {@code V}. */
    public static String returnType(String methodDescriptor) {
        return methodDescriptor.substring(startOfReturnType(methodDescriptor));
    }

    /** The {@link #kindOf kind} of each parameter. */
    public static String parameterKinds(String methodDescriptor) {
        StringBuilder kinds = new StringBuilder();
        for (int at = 1; methodDescriptor.charAt(at) != ')'; at = endOfType(methodDescriptor, at)) {
            kinds.append(kindAt(methodDescriptor, at));
        }
        return kinds.toString();
    }

    /** The number of local variable slots that the parameters take, not counting a receiver. */
    public static int parameterSlots(String methodDescriptor) {
        int slots = 0;
        for (int at = 1; methodDescriptor.charAt(at) != ')'; at = endOfType(methodDescriptor, at)) {
            slots += slotsOf(methodDescriptor.charAt(at));
        }
        return slots;
    }

    /** The {@link #kindOf kind} of the result, or {@code V}. */
    public static char returnKind(String methodDescriptor) {
        return kindAt(methodDescriptor, startOfReturnType(methodDescriptor));
    }

    /** One of {@code ZBCSIJFD}, or {@code L} for any reference. */
    public static char kindOf(String fieldDescriptor) {
        return kindAt(fieldDescriptor, 0);
    }

    /** The number of stack or local slots that a value of this kind takes. */
    public static int slotsOf(char kind) {
        return kind == 'J' || kind == 'D' ? 2 : kind == 'V' ? 0 : 1;
    }

    /** The name of a reference type: {@code x} for {@code Lx;}, and an array's descriptor itself. */
    public static String classNameOf(String fieldDescriptor) {
        return fieldDescriptor.charAt(0) == 'L'
                ? fieldDescriptor.substring(1, fieldDescriptor.length() - 1)
                : fieldDescriptor;
    }

    /** The inverse of {@link #classNameOf}. */
    public static String descriptorOf(String className) {
        return className.charAt(0) == '[' ? className : "L" + className + ";";
    }

    /** How many times a descriptor or class name starts with {@code [}. */
    public static int dimensions(String descriptor) {
        int count = 0;
        while (descriptor.charAt(count) == '[') {
            count++;
        }
        return count;
    }

    /** The type as Java source writes it, such as {@code int[]} or {@code java.lang.String}. */
    public static String sourceName(String fieldDescriptor) {
        int dimensions = dimensions(fieldDescriptor);
        String element = switch (fieldDescriptor.charAt(dimensions)) {
            case 'Z' -> "boolean";
            case 'B' -> "byte";
            case 'C' -> "char";
            case 'S' -> "short";
            case 'I' -> "int";
            case 'J' -> "long";
            case 'F' -> "float";
            case 'D' -> "double";
            case 'V' -> "void";
            default -> classNameOf(fieldDescriptor.substring(dimensions)).replace('/', '.');
        };
        return element + "[]".repeat(dimensions);
    }

    /** Whether any text is a class name in internal form or an array's descriptor (JVMS 4.2.1). */
    public static boolean isValidClassName(String name) {
        byte[] text = name.getBytes(StandardCharsets.UTF_8);
        return new NameSyntax(text, false).isClassName(0, text.length);
    }

    /** The index after the field descriptor that starts at {@code start}. */
    public static int endOfType(String descriptor, int start) {
        int at = start;
        char first = descriptor.charAt(at);
        while (first == '[') {
            first = descriptor.charAt(++at);
        }
        return (first == 'L' ? descriptor.indexOf(';', at) : at) + 1;
    }

    /** A class name may contain a parenthesis, so only a walk finds the one that ends the parameters. */
    private static int startOfReturnType(String methodDescriptor) {
        int at = 1;
        while (methodDescriptor.charAt(at) != ')') {
            at = endOfType(methodDescriptor, at);
        }
        return at + 1;
    }

    private static char kindAt(String descriptor, int at) {
        char first = descriptor.charAt(at);
        return first == '[' ? 'L' : first;
    }
}
