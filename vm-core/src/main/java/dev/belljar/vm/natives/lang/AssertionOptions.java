package dev.belljar.vm.natives.lang;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the {@code -ea} and {@code -da} flags say. A later flag overrides an earlier one for the same class or package. */
final class AssertionOptions {
    private static final String PACKAGE_SUFFIX = "...";

    private final Map<String, Boolean> classes = new LinkedHashMap<>();
    private final Map<String, Boolean> packages = new LinkedHashMap<>();
    private boolean userDefault;
    private boolean systemDefault;

    AssertionOptions(List<String> flags) {
        for (String flag : flags) {
            boolean enabled = flag.startsWith("-e");
            int colon = flag.indexOf(':');
            String name = flag.substring(colon + 1);
            if (flag.equals("-esa") || flag.equals("-dsa")) {
                systemDefault = enabled;
            } else if (colon < 0 || name.isEmpty()) {
                userDefault = enabled;
            } else if (name.endsWith(PACKAGE_SUFFIX)) {
                packages.put(name.substring(0, name.length() - PACKAGE_SUFFIX.length()), enabled);
            } else {
                classes.put(name, enabled);
            }
        }
    }

    boolean enables(GuestClass type) {
        Boolean found = classes.get(type.javaName());
        String name = type.packageName();
        while (found == null) {
            found = packages.get(name.replace('/', '.'));
            if (name.indexOf('/') < 0) {
                break;
            }
            name = GuestClass.packageOf(name);
        }
        return found != null ? found : type.loader().isBoot() ? systemDefault : userDefault;
    }

    /** An {@code AssertionStatusDirectives}. */
    @Ref
    long toGuest(GuestThread thread) {
        long directives = Calls.construct(thread, "java/lang/AssertionStatusDirectives", "()V");
        copy(thread, classes, directives, "classes", "classEnabled");
        copy(thread, packages, directives, "packages", "packageEnabled");
        Fields.setBoolean(thread, directives, "deflt", userDefault);
        return directives;
    }

    private static void copy(
            GuestThread thread, Map<String, Boolean> from, @Ref long to, String namesField, String flagsField) {
        Fields.setReference(
                thread,
                to,
                namesField,
                GuestStrings.toGuestArray(thread, from.keySet().toArray(new String[0])));
        long flags = GuestArrays.newPrimitives(thread, 'Z', from.size());
        long address = GuestArrays.dataAddress(flags);
        for (boolean enabled : from.values()) {
            Memory.put('Z', address++, enabled ? 1 : 0);
        }
        Fields.setReference(thread, to, flagsField, flags);
    }
}
