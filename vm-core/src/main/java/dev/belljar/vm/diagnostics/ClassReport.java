package dev.belljar.vm.diagnostics;

import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.classfile.Disassembler;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.linking.AccessControl;
import dev.belljar.vm.loading.ClassLoading;
import dev.belljar.vm.loading.GuestLoader;
import dev.belljar.vm.loading.LoaderTable;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Describes classes and loaders as text. */
final class ClassReport {
    private ClassReport() {}

    /** Every loaded class of this binary name, or else the one that the application loader finds, or why it finds none. */
    static String ofName(GuestThread thread, String name) {
        StringBuilder text = new StringBuilder();
        try {
            for (GuestClass type : find(thread, name)) {
                text.append(describe(thread, type));
            }
        } catch (GuestException e) {
            throw new InspectionFailure("cannot load " + name + ": " + takeError(thread));
        }
        return text.toString();
    }

    /** The mirrors are rooted in the thread's locals. */
    static List<GuestClass> loaded(GuestThread thread, String name) {
        List<GuestClass> found = thread.vm().classes().all().stream()
                .filter(type -> !type.isArray()
                        && !type.isPrimitive()
                        && type.javaName().equals(name))
                .toList();
        found.forEach(type -> thread.keep(type.mirror()));
        return found;
    }

    private static List<GuestClass> find(GuestThread thread, String name) {
        List<GuestClass> found = loaded(thread, name);
        if (!found.isEmpty()) {
            return found;
        }
        String internalName = name.replace('.', '/');
        if (name.startsWith("[") || !Descriptors.isValidClassName(internalName)) {
            throw new InspectionFailure("'" + name + "' is not a class name such as java.util.Map$Entry");
        }
        ClassLoading loading = thread.vm().loading();
        long loader = Calls.invokeStatic(
                thread, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
        return List.of(loading.load(thread, loading.loaders().of(thread, loader), internalName));
    }

    private static String describe(GuestThread thread, GuestClass type) {
        String verdict = "accepted";
        try {
            thread.vm().initializer().verify(thread, type);
        } catch (GuestException e) {
            verdict = "rejected, " + takeError(thread);
        }
        return "Class " + plain(AccessControl.whereIs(type)) + "\n"
                + "State: " + type.state().name().toLowerCase(Locale.ROOT) + "\n"
                + "Verifier: " + verdict + "\n\n"
                + Disassembler.disassemble(type.classFile()) + "\n";
    }

    private static String takeError(GuestThread thread) {
        long error = thread.takePendingException();
        String message = GuestStrings.toHostOrNull(thread, Fields.get(thread, error, "detailMessage"));
        return plain(thread.vm().classes().of(error) + (message == null ? "" : ": " + message));
    }

    /** The loaders that the VM has met, each under its nearest such ancestor, with the classes that it defined. */
    static String loaderTree(GuestThread thread) {
        LoaderTable table = thread.vm().loading().loaders();
        Map<Long, GuestLoader> byObject = new LinkedHashMap<>();
        table.guestLoaders().forEach(loader -> byObject.put(loader.object(), loader));
        Map<GuestLoader, List<GuestLoader>> children = new HashMap<>();
        for (GuestLoader loader : byObject.values()) {
            long parent = loader.object();
            do {
                parent = Fields.get(thread, parent, "parent");
            } while (parent != 0 && !byObject.containsKey(parent));
            children.computeIfAbsent(byObject.getOrDefault(parent, table.boot()), _ -> new ArrayList<>())
                    .add(loader);
        }
        Map<GuestLoader, Integer> defined = new HashMap<>();
        for (GuestClass type : thread.vm().classes().all()) {
            defined.merge(type.loader(), type.isArray() || type.isPrimitive() ? 0 : 1, Integer::sum);
        }
        StringBuilder text = new StringBuilder("Class loaders\n");
        appendTree(text, table.boot(), 1, children, defined);
        return text.append('\n').toString();
    }

    private static void appendTree(
            StringBuilder text,
            GuestLoader loader,
            int depth,
            Map<GuestLoader, List<GuestLoader>> children,
            Map<GuestLoader, Integer> defined) {
        int count = defined.getOrDefault(loader, 0);
        text.append("  ".repeat(depth))
                .append(plain(loader.toString()))
                .append(": ")
                .append(count)
                .append(count == 1 ? " class\n" : " classes\n");
        for (GuestLoader child : children.getOrDefault(loader, List.of())) {
            appendTree(text, child, depth + 1, children, defined);
        }
    }

    /** A guest's name must not move a terminal's cursor. */
    static String plain(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
