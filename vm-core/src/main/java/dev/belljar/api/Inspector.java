package dev.belljar.api;

import dev.belljar.vm.diagnostics.Examiner;
import dev.belljar.vm.diagnostics.HeapDump;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;

/** Questions about a VM. They are asked before it runs, and answered when its program ends. */
public final class Inspector {
    /** A heap that is ready to be written. */
    public interface Heap {
        /** Stops the guest, collects the heap and writes it as HPROF. The stream is left open. */
        void writeTo(OutputStream stream) throws IOException;
    }

    private final Examiner examiner;

    Inspector(Examiner examiner) {
        this.examiner = examiner;
    }

    /** Asks for the bytecode of the classes of this binary name, and for the verifier's verdict on each. */
    public void askAboutClass(String name) {
        examiner.askAboutClass(name);
    }

    /** Asks for the tree of class loaders. */
    public void askAboutLoaders() {
        examiner.askAboutLoaders();
    }

    /** Asks for the profile and the compilations of each method of this name. */
    public void askAboutMethod(String className, String methodName) {
        examiner.askAboutMethod(className, methodName);
    }

    /** Offers the heap once, on a guest's thread and for the length of the call: when it is first full, or else at the end. */
    public void dumpHeap(Consumer<Heap> writer) {
        examiner.dumpHeapWith(thread -> writer.accept(stream -> HeapDump.write(thread, stream)));
    }

    /** Makes the run end as soon as the class library has booted, so that nothing of the program runs. */
    public void skipProgram() {
        examiner.skipProgram();
    }

    /** The answers as text, in the order of the questions. */
    public String report() {
        return examiner.report();
    }

    /** A line for each question that has no answer. */
    public List<String> problems() {
        return examiner.problems();
    }
}
