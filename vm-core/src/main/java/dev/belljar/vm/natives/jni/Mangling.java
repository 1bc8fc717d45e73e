package dev.belljar.vm.natives.jni;

import dev.belljar.vm.classfile.Descriptors;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names under which a library exports a native method (JNI specification, "Resolving Native Method Names"). */
final class Mangling {
    private Mangling() {}

    /** The short name and then the long one; none if the method's name would be taken for another's. */
    static List<String> symbolsOf(String className, String methodName, String descriptor) {
        String owner = escape(className);
        String method = escape(methodName);
        if (owner == null || method == null) {
            return List.of();
        }
        String shortName = "Java_" + owner + "_" + method;
        String parameters = escape(String.join("", Descriptors.parameterTypes(descriptor)));
        return parameters == null ? List.of(shortName) : List.of(shortName, shortName + "__" + parameters);
    }

    /** Null if a part begins with one of the digits that escapes use. */
    private static @Nullable String escape(String name) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c >= '0' && c <= '3' && (i == 0 || name.charAt(i - 1) == '/')) {
                return null;
            }
            escaped.append(
                    switch (c) {
                        case '/' -> "_";
                        case '_' -> "_1";
                        case ';' -> "_2";
                        case '[' -> "_3";
                        default ->
                            c < 0x80 && Character.isLetterOrDigit(c)
                                    ? String.valueOf(c)
                                    : "_0" + HexFormat.of().toHexDigits(c);
                    });
        }
        return escaped.toString();
    }
}
