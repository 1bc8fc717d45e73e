package dev.belljar.vm.diagnostics;

import dev.belljar.vm.classfile.Disassembler;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.runtime.VmObserver;
import dev.belljar.vm.threads.GuestStop;
import dev.belljar.vm.threads.GuestThread;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers questions about a VM when its program ends. The questions are set before the VM runs. */
public final class Examiner implements VmObserver {
    private final Vm vm;
    private final List<Function<GuestThread, String>> questions = new ArrayList<>();
    private final List<String> answers = new CopyOnWriteArrayList<>();
    private final List<String> problems = new CopyOnWriteArrayList<>();
    private final CompilationReport compilations = new CompilationReport();
    private final AtomicBoolean ending = new AtomicBoolean();
    private final AtomicBoolean dumped = new AtomicBoolean();
    private @Nullable Consumer<GuestThread> dumper;
    private boolean skipsProgram;

    public Examiner(Vm vm) {
        this.vm = vm;
    }

    public void askAboutClass(String name) {
        questions.add(thread -> ClassReport.ofName(thread, name));
    }

    public void askAboutLoaders() {
        questions.add(ClassReport::loaderTree);
    }

    public void askAboutMethod(String className, String methodName) {
        compilations.watch(className + "." + methodName);
        questions.add(thread -> describeMethods(thread, className, methodName));
    }

    /** The action runs once: when the heap is first full, or else at the end. */
    public void dumpHeapWith(Consumer<GuestThread> action) {
        dumper = action;
    }

    /** Answers as soon as the library has booted, and then stops the VM. */
    public void skipProgram() {
        skipsProgram = true;
    }

    public String report() {
        return String.join("", answers);
    }

    /** Why questions went unanswered. */
    public List<String> problems() {
        return List.copyOf(problems);
    }

    @Override
    public void programStarts(GuestThread thread) {
        if (skipsProgram) {
            programEnds(thread);
            vm.halt(0);
            throw new GuestStop();
        }
    }

    @Override
    public boolean wantsExplanations() {
        return compilations.watchesAny();
    }

    @Override
    public void explain(GuestMethod method, List<String> decisions, byte[] hostClass) {
        compilations.explain(method, decisions, hostClass);
    }

    @Override
    public void compiled(GuestMethod method, String outcome, long nanos) {
        compilations.compiled(method, outcome, nanos);
    }

    @Override
    public void leftCompiledCode(GuestMethod method, int bci, Object reason) {
        compilations.exited(method, bci, reason);
    }

    @Override
    public void heapIsFull(GuestThread thread) {
        dumpOnce(thread, "when it ran out of room");
    }

    @Override
    public void programEnds(GuestThread thread) {
        // The first thread to end the program goes on to stop the VM, and no other may cut it short.
        while (ending.getAndSet(true)) {
            thread.block(0);
        }
        dumpOnce(thread, "when the program ended");
        for (Function<GuestThread, String> question : questions) {
            try {
                answers.add(question.apply(thread));
            } catch (InspectionFailure failure) {
                problems.add(String.valueOf(failure.getMessage()));
            }
        }
    }

    private void dumpOnce(GuestThread thread, String when) {
        Consumer<GuestThread> action = dumper;
        if (action != null && !dumped.getAndSet(true)) {
            action.accept(thread);
            answers.add("The heap dump shows the heap " + when + ".\n\n");
        }
    }

    private String describeMethods(GuestThread thread, String className, String methodName) {
        List<GuestClass> owners = ClassReport.loaded(thread, className);
        StringBuilder text = new StringBuilder();
        for (GuestClass owner : owners) {
            for (GuestMethod method : owner.members().methodsNamed(methodName)) {
                text.append("Method ")
                        .append(ClassReport.plain(method.signature()))
                        .append("\n\n");
                text.append(Disassembler.disassemble(owner.classFile(), method.info()))
                        .append('\n');
                text.append(MethodProfile.of(method)).append('\n');
                text.append(compilations.of(method));
            }
        }
        if (text.isEmpty()) {
            throw new InspectionFailure(
                    owners.isEmpty()
                            ? "the program loaded no class named " + className
                            : className + " declares no method named " + methodName);
        }
        return text.toString();
    }
}
