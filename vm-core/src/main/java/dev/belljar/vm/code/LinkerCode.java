package dev.belljar.vm.code;

import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.linking.Dispatch;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.metadata.InjectedFields;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.Objects;

/** Runs {@code invokeBasic} and the {@code linkTo} methods, each of which passes its arguments on and leaves no frame. */
public final class LinkerCode extends Code {
    private final boolean basic;
    private final boolean hasReceiver;
    private final boolean dispatches;
    private final int lastArgument;
    private final int formOffset;
    private final int entryOffset;
    private final int methodOffset;
    private final int idOffset;
    private final Vm vm;

    public LinkerCode(GuestMethod linker) {
        vm = linker.owner().vm();
        basic = linker.name().equals("invokeBasic");
        hasReceiver = !linker.name().equals("linkToStatic");
        dispatches = linker.name().equals("linkToVirtual") || linker.name().equals("linkToInterface");
        lastArgument = linker.argumentCount() - 1;
        formOffset = linker.owner().requireField("form").offset();
        entryOffset = offsetIn("java/lang/invoke/LambdaForm", "vmentry");
        methodOffset = offsetIn("java/lang/invoke/MemberName", "method");
        idOffset = offsetIn("java/lang/invoke/ResolvedMethodName", InjectedFields.ID);
    }

    private int offsetIn(String className, String fieldName) {
        return Objects.requireNonNull(vm.loading().bootLoader().find(className))
                .requireField(fieldName)
                .offset();
    }

    public static boolean isLinker(GuestMethod method) {
        return method.isSignaturePolymorphic()
                && switch (method.name()) {
                    case "invokeBasic", "linkToStatic", "linkToSpecial", "linkToVirtual", "linkToInterface" -> true;
                    default -> false;
                };
    }

    /** Whether this is {@code linkToNative}, which is called like a linker but has code of its own. */
    public static boolean isNativeLinker(GuestMethod method) {
        return method.isSignaturePolymorphic() && method.name().equals("linkToNative");
    }

    public boolean isInvokeBasic() {
        return basic;
    }

    /** The offsets of the fields that lead from the handle or member to the id of its target. */
    public int[] pathToTargetId() {
        return basic ? new int[] {formOffset, entryOffset, methodOffset, idOffset} : new int[] {methodOffset, idOffset};
    }

    public boolean hasReceiver() {
        return hasReceiver;
    }

    public boolean dispatches() {
        return dispatches;
    }

    /** The method that a method handle, for {@code invokeBasic}, or else a {@code MemberName} stands for. */
    public GuestMethod targetOf(@Ref long handleOrMember) {
        long member =
                basic ? Memory.getLong(Memory.getLong(handleOrMember + formOffset) + entryOffset) : handleOrMember;
        return vm.methods().byId(Memory.getInt(Memory.getLong(member + methodOffset) + idOffset));
    }

    /** The method to run on the arguments at {@code sp}. It collects only if it throws. */
    public GuestMethod select(long sp) {
        long receiver = Memory.getLong(sp);
        if (hasReceiver && receiver == 0) {
            throw Throwables.nullPointer(callerAt(sp));
        }
        GuestMethod target = targetOf(basic ? receiver : Memory.getLong(sp + 8L * lastArgument));
        return dispatches ? Dispatch.select(callerAt(sp), vm.classes().of(receiver), target) : target;
    }

    private static GuestThread callerAt(long sp) {
        GuestThread thread = GuestThread.current();
        thread.setTop(sp);
        return thread;
    }

    @Override
    public long callFromStack(long env, long sp) {
        return select(sp).code.callFromStack(env, sp);
    }
}
