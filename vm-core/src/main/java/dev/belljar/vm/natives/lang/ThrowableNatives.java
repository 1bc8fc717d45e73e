package dev.belljar.vm.natives.lang;

import dev.belljar.vm.classfile.NullPointerMessage;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.linking.ResolvedMethods;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Backtraces;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.StackTraces;
import org.jspecify.annotations.Nullable;

@NativesOf({"java/lang/Throwable", "java/lang/StackTraceElement", "java/lang/NullPointerException"})
final class ThrowableNatives {
    private ThrowableNatives() {}

    @Native
    static @Ref long fillInStackTrace(GuestThread thread, @Ref long self, int unused) {
        Backtraces.fillIn(thread, self);
        return self;
    }

    @Native
    static void initStackTraceElements(GuestThread thread, @Ref long elements, @Ref long backtrace, int depth) {
        Vm vm = thread.vm();
        for (int i = 0; i < depth; i++) {
            StackTraces.fill(
                    thread,
                    GuestArrays.getReference(elements, i),
                    Backtraces.method(vm, backtrace, i),
                    Backtraces.bci(vm, backtrace, i));
        }
    }

    @Native
    static void initStackTraceElement(GuestThread thread, @Ref long element, @Ref long frameInfo) {
        StackTraces.fill(
                thread,
                element,
                ResolvedMethods.methodOf(thread, Fields.get(thread, frameInfo, "classOrMemberName")),
                Fields.getInt(thread, frameInfo, "bci"));
    }

    @Native
    static @Nullable String getExtendedNPEMessage(GuestThread thread, @Ref long self) {
        Vm vm = thread.vm();
        long backtrace = Fields.getReference(thread, self, "backtrace");
        if (backtrace == 0 || Backtraces.depth(vm, backtrace) == 0 || Backtraces.topFrameWasHidden(vm, backtrace)) {
            return null;
        }
        GuestMethod method = Backtraces.method(vm, backtrace, 0);
        int bci = Backtraces.bci(vm, backtrace, 0);
        return bci < 0 ? null : NullPointerMessage.describe(method.owner().classFile(), method.info(), bci);
    }
}
