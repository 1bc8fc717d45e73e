package dev.belljar.binder;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes the source of the tables. It holds only switches and direct calls, as it runs cold when a VM starts. */
final class TableSource {
    static final String INDEX_NAME = VmNames.BINDING_PACKAGE + ".NativeTables";

    private TableSource() {}

    /** The table of one class of natives. A native's index is its position in that class. */
    static String table(NativeClass natives) {
        StringBuilder dispatch = new StringBuilder();
        StringBuilder adapters = new StringBuilder();
        for (int index = 0; index < natives.methods().size(); index++) {
            dispatch.append("            case %1$d: return call%1$d(thread, arguments);\n".formatted(index));
            adapters.append(adapter(natives, index));
        }
        return """
                package %s;

                import %s;

                /** Generated from the annotations of {@code %s}. */
                public final class %4$s extends %5$s {
                    /** Creates the table, which has no state. */
                    public %4$s() {}

                    @Override
                    public int find(String name, String shape, boolean replacing) {
                        return switch (name) {
                %6$s            default -> -1;
                        };
                    }

                    @Override
                    public long invoke(int index, GuestThread thread, long arguments) {
                        switch (index) {
                %7$s            default: throw new IndexOutOfBoundsException(index);
                        }
                    }
                %8$s}
                """.formatted(
                        natives.packageName(),
                        VmNames.GUEST_THREAD,
                        natives.element().getSimpleName(),
                        natives.tableSimpleName(),
                        VmNames.NATIVE_TABLE,
                        lookupCases(natives.methods()),
                        dispatch,
                        adapters);
    }

    private static String lookupCases(List<NativeMethod> methods) {
        Map<String, StringBuilder> testsByName = new TreeMap<>();
        List<NativeMethod> exactFirst = new ArrayList<>(methods);
        exactFirst.sort(Comparator.comparing(NativeMethod::matchesAnyShape));
        for (NativeMethod method : exactFirst) {
            String test = (method.replacing() ? "replacing" : "!replacing")
                    + (method.matchesAnyShape() ? "" : " && shape.equals(\"" + method.shape() + "\")");
            for (String name : method.guestNames()) {
                testsByName
                        .computeIfAbsent(name, _ -> new StringBuilder())
                        .append("%s ? %d : ".formatted(test, methods.indexOf(method)));
            }
        }
        return testsByName.entrySet().stream()
                .map(entry -> "            case \"%s\" -> %s-1;\n".formatted(entry.getKey(), entry.getValue()))
                .collect(joining());
    }

    private static String adapter(NativeClass natives, int index) {
        NativeMethod method = natives.methods().get(index);
        List<String> arguments = new ArrayList<>(method.takesThread() ? List.of("thread") : List.of());
        for (int position = 0; position < method.parameters().size(); position++) {
            arguments.add(method.parameters().get(position).argument(position));
        }
        String body = method.result()
                .returning("%s.%s(%s)"
                        .formatted(
                                natives.element().getSimpleName(),
                                method.element().getSimpleName(),
                                String.join(", ", arguments)));
        if (method.throwsChecked()) {
            body = """
                    try {
                                %s
                            } catch (RuntimeException e) {
                                throw e;
                            } catch (Exception e) {
                                throw %s.translate(thread, e);
                            }""".formatted(body, VmNames.NATIVE_FAILURES);
        }
        return "\n    private static long call%d(GuestThread thread, long arguments) {\n        %s\n    }\n"
                .formatted(index, body);
    }

    /** The class that finds the tables of a JDK class. Each table is loaded only when it is asked for. */
    static String index(List<NativeClass> classes) {
        Map<String, List<String>> tablesByJdkClass = new TreeMap<>();
        for (NativeClass natives : classes) {
            for (String jdkClass : natives.jdkClasses()) {
                tablesByJdkClass
                        .computeIfAbsent(jdkClass, _ -> new ArrayList<>())
                        .add("new " + natives.tableName() + "()");
            }
        }
        String cases = tablesByJdkClass.entrySet().stream()
                .map(entry -> "            case \"%s\" -> new NativeTable[] {%s};\n"
                        .formatted(entry.getKey(), String.join(", ", entry.getValue())))
                .collect(joining());
        return """
                package %s;

                /** Generated from every class that is marked {@link NativesOf}. */
                public final class NativeTables {
                    private static final NativeTable[] NONE = {};

                    private NativeTables() {}

                    /** Returns the tables that serve the JDK class with this internal name, if any. */
                    public static NativeTable[] of(String jdkClassName) {
                        return switch (jdkClassName) {
                %s            default -> NONE;
                        };
                    }
                }
                """.formatted(VmNames.BINDING_PACKAGE, cases);
    }
}
