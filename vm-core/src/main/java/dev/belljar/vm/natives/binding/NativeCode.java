package dev.belljar.vm.natives.binding;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.FrameSite;
import dev.belljar.vm.code.LinkerCode;
import dev.belljar.vm.gate.policy.DeniedException;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.GuestThread;
import org.jspecify.annotations.Nullable;

/** Runs a native of the VM in a frame of its own, which roots the arguments and shows in stack traces. */
public final class NativeCode extends Code {
    private final GuestMethod method;
    private final NativeTable table;
    private final int index;
    private final FrameSite site;
    private final boolean locks;

    private NativeCode(GuestMethod method, NativeTable table, int index) {
        this.method = method;
        this.table = table;
        this.index = index;
        this.site = method.owner().vm().sites().add(FrameSite.ofArguments(method));
        this.locks = method.is(AccessFlags.SYNCHRONIZED);
    }

    /** The VM's own implementation of a method, if it has one. */
    public static @Nullable Code bind(GuestMethod method) {
        if (!method.owner().loader().isTrusted()) {
            return null;
        }
        if (method.isSignaturePolymorphic()) {
            return LinkerCode.isLinker(method) ? new LinkerCode(method) : null;
        }
        for (NativeTable table : NativeTables.of(method.owner().name())) {
            int index = table.find(method.name(), shapeOf(method), !method.isNative());
            if (index >= 0) {
                return new NativeCode(method, table, index);
            }
        }
        return null;
    }

    private static String shapeOf(GuestMethod method) {
        return "(" + method.argumentKinds() + ")" + method.returnKind();
    }

    @Override
    public long callFromStack(long env, long sp) {
        GuestThread thread = GuestThread.current();
        site.enter(env, sp);
        int mark = thread.markLocals();
        try {
            return locks ? invokeLocked(thread, sp) : table.invoke(index, thread, sp);
        } catch (DeniedException denied) {
            throw NativeFailures.translate(thread, denied);
        } finally {
            thread.releaseLocals(mark);
            thread.giveRequestedSample();
        }
    }

    private long invokeLocked(GuestThread thread, long sp) {
        long lock = method.isStatic() ? method.owner().mirror() : Memory.getLong(sp);
        thread.vm().monitors().enter(thread, lock);
        try {
            return table.invoke(index, thread, sp);
        } finally {
            thread.vm().monitors().exit(thread, lock);
        }
    }
}
