package dev.belljar.vm.embedding;

import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.FrameSite;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a host function in place of a guest's static native method. The function sees only copies and handles. */
public final class HostFunctionCode extends Code {
    private final GuestMethod method;
    private final Function<@Nullable Object[], @Nullable Object> function;
    private final FrameSite site;

    private HostFunctionCode(GuestMethod method, Function<@Nullable Object[], @Nullable Object> function) {
        this.method = method;
        this.function = function;
        this.site = method.owner().vm().sites().add(FrameSite.ofArguments(method));
    }

    /** Null unless the host offers a function under the method's name. */
    public static @Nullable Code bind(GuestMethod method) {
        if (!method.isNative() || !method.isStatic() || method.owner().loader().isTrusted()) {
            return null;
        }
        Function<@Nullable Object[], @Nullable Object> function =
                method.owner().vm().options().hostFunctions().get(method.owner().javaName() + "." + method.name());
        return function == null ? null : new HostFunctionCode(method, function);
    }

    @Override
    public long callFromStack(long env, long sp) {
        GuestThread thread = GuestThread.current();
        site.enter(env, sp);
        int mark = thread.markLocals();
        try {
            Values values = new Values(thread, thread.vm().guestCalls().handles());
            String kinds = method.argumentKinds();
            @Nullable Object[] arguments = new Object[kinds.length()];
            for (int i = 0; i < arguments.length; i++) {
                char kind = kinds.charAt(i);
                long slot = Memory.getLong(sp + (long) i * Long.BYTES);
                arguments[i] = kind == 'L' ? values.toHostOnce(slot) : values.toHost(kind, slot);
            }
            Object result = apply(thread, arguments);
            return method.returnKind() == 'V' ? 0 : toGuest(thread, values, result);
        } catch (BadCallException failure) {
            throw Throwables.create(thread, "java/lang/RuntimeException", failure.getMessage());
        } finally {
            thread.releaseLocals(mark);
        }
    }

    private @Nullable Object apply(GuestThread thread, @Nullable Object[] arguments) {
        thread.enterBlocked();
        try {
            return function.apply(arguments);
        } catch (Exception failure) {
            // Other languages throw checked exceptions without declaring them.
            throw new BadCallException(failure.getMessage());
        } finally {
            // A guest's interrupts are its own, and the host's flag would keep the thread from ever parking.
            Thread.interrupted();
            thread.leaveBlocked();
        }
    }

    private long toGuest(GuestThread thread, Values values, @Nullable Object result) {
        GuestClass type = thread.vm()
                .loading()
                .loadType(thread, method.owner().loader(), Descriptors.returnType(method.descriptor()));
        if (!Values.canCross(result) || !values.fits(result, type)) {
            throw new BadCallException("What the host returned does not fit " + method.signature());
        }
        return values.toGuest(result, method.returnKind());
    }
}
