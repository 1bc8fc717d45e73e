package dev.belljar.vm.diagnostics;

import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.Disassembler;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps what the compiler did with the watched methods, and describes it. Any thread may report to it. */
final class CompilationReport {
    private final Set<String> watchedNames = ConcurrentHashMap.newKeySet();
    private final Map<GuestMethod, History> histories = new HashMap<>();

    /** Each decision about a call of a watched method, after the name of the compiled method. */
    private final Set<String> calls = new LinkedHashSet<>();

    private static final class History {
        final List<String> outcomes = new ArrayList<>();
        final Map<String, Long> exits = new TreeMap<>();
        List<String> decisions = List.of();
        byte @Nullable [] hostClass;
    }

    /** The name is the binary name of a class, a dot and the name of a method. */
    void watch(String name) {
        watchedNames.add(name);
    }

    boolean watchesAny() {
        return !watchedNames.isEmpty();
    }

    /** What is reported of a method that is not watched goes into a history that nobody keeps. */
    private History historyOf(GuestMethod method) {
        return watchedNames.contains(StackNode.nameOf(method))
                ? histories.computeIfAbsent(method, _ -> new History())
                : new History();
    }

    synchronized void explain(GuestMethod method, List<String> decisions, byte[] hostClass) {
        History history = historyOf(method);
        history.decisions = List.copyOf(decisions);
        history.hostClass = hostClass;
        for (String decision : decisions) {
            if (watchedNames.stream().anyMatch(name -> decision.contains(" " + name + "("))) {
                calls.add(StackNode.nameOf(method) + ": " + decision.strip());
            }
        }
    }

    synchronized void compiled(GuestMethod method, String outcome, long nanos) {
        historyOf(method).outcomes.add(String.format(Locale.ROOT, "%s (%.1f ms)", outcome, nanos / 1e6));
    }

    synchronized void exited(GuestMethod method, int bci, Object reason) {
        historyOf(method).exits.merge("@" + bci + " " + reason, 1L, Long::sum);
    }

    synchronized String of(GuestMethod method) {
        History history = historyOf(method);
        byte[] hostClass = history.hostClass;
        return (history.outcomes.isEmpty()
                        ? "Compilations: none of its own\n\n"
                        : section("Compilations", history.outcomes))
                + section(
                        "Exits to the interpreter",
                        history.exits.entrySet().stream()
                                .map(exit -> exit.getKey() + ": " + exit.getValue())
                                .toList())
                + section(
                        "Calls of it in compiled methods",
                        calls.stream()
                                .filter(call -> call.contains(" " + method))
                                .toList())
                + section("Calls in its last compilation", history.decisions)
                + (hostClass == null
                        ? ""
                        : "Host class of its last compilation\n"
                                + Disassembler.disassemble(ClassFile.parse(hostClass, true, false)) + "\n");
    }

    private static String section(String title, List<String> lines) {
        StringBuilder text = new StringBuilder(title).append('\n');
        lines.forEach(line -> text.append("  ").append(ClassReport.plain(line)).append('\n'));
        return lines.isEmpty() ? "" : text.append('\n').toString();
    }
}
