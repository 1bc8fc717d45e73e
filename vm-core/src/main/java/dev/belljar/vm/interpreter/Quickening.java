package dev.belljar.vm.interpreter;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.code.Instructions;
import dev.belljar.vm.code.LinkerCode;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.linking.Dispatch;
import dev.belljar.vm.linking.DynamicLinker;
import dev.belljar.vm.linking.FailedResolution;
import dev.belljar.vm.linking.FieldAccessRules;
import dev.belljar.vm.linking.LinkedCall;
import dev.belljar.vm.linking.Resolver;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import org.jspecify.annotations.Nullable;

/**
 * Resolves what an instruction names, applies the checks that belong to that bytecode, and fills in the operands. The
 * operation is written last, so a racing thread sees either form whole. An instruction whose class is still being
 * initialised stays unresolved, so that other threads wait for it.
 */
final class Quickening {
    private static final String INCOMPATIBLE = "java/lang/IncompatibleClassChangeError";

    private Quickening() {}

    private static void publish(long pc, int op) {
        Memory.UNSAFE.putCharRelease(null, pc, (char) op);
    }

    /** A pool constant, the base of a static field, or the appendix of a call. */
    static long constant(GuestThread thread, RegisterCode code, long pc) {
        int position = code.positionOf(pc);
        int opcode = code.opcode(position);
        long value;
        if (opcode <= Bytecodes.LDC2_W) {
            value = Resolver.resolveConstant(thread, code.method().owner(), code.poolIndex(position));
        } else if (opcode <= Bytecodes.PUTSTATIC) {
            GuestField field = checkedField(thread, code, position);
            thread.vm().initializer().initialize(thread, field.owner());
            value = field.staticBase();
            if (!field.owner().isInitialized()) {
                return value;
            }
        } else {
            LinkedCall linked = linkedCall(thread, code, position);
            value = linked == null ? 0 : linked.appendix();
        }
        Memory.putLong(pc + Ops.SECOND_WORD, value);
        publish(pc, Ops.CONST_64);
        return value;
    }

    static GuestField field(GuestThread thread, RegisterCode code, long pc) {
        int position = code.positionOf(pc);
        if (Instructions.isResolved(pc)) {
            return Resolver.resolveField(thread, code.method().owner(), code.poolIndex(position));
        }
        GuestField field = checkedField(thread, code, position);
        boolean reads = Instructions.op(pc) <= Ops.GET_SLOW;
        Memory.putChar(pc + 6, (char) field.offset());
        if ((field.isVolatile() && !(reads && Memory.KEEPS_ORDER)) || field.offset() > Character.MAX_VALUE) {
            publish(pc, reads ? Ops.GET_SLOW : Ops.PUT_SLOW);
            return field;
        }
        publish(
                pc,
                switch (field.kind()) {
                    case 'Z' -> reads ? Ops.GET_BYTE : Ops.PUT_BOOLEAN;
                    case 'B' -> reads ? Ops.GET_BYTE : Ops.PUT_8;
                    case 'C' -> reads ? Ops.GET_CHAR : Ops.PUT_16;
                    case 'S' -> reads ? Ops.GET_SHORT : Ops.PUT_16;
                    case 'I', 'F' -> reads ? Ops.GET_32 : Ops.PUT_32;
                    case 'L' -> reads ? Ops.GET_64 : Ops.PUT_REFERENCE;
                    default -> reads ? Ops.GET_64 : Ops.PUT_64;
                });
        return field;
    }

    private static GuestField checkedField(GuestThread thread, RegisterCode code, int position) {
        GuestField field = Resolver.resolveField(thread, code.method().owner(), code.poolIndex(position));
        String problem = FieldAccessRules.problem(code.method(), code.opcode(position), field);
        if (problem != null) {
            boolean wrongKind = field.isStatic() != code.opcode(position) <= Bytecodes.PUTSTATIC;
            throw Throwables.create(thread, wrongKind ? INCOMPATIBLE : "java/lang/IllegalAccessError", problem);
        }
        return field;
    }

    static GuestClass instanceClass(GuestThread thread, RegisterCode code, long pc) {
        GuestClass type = namedClass(thread, code, pc);
        if (!Instructions.isResolved(pc)) {
            if (type.is(AccessFlags.ABSTRACT | AccessFlags.INTERFACE)) {
                throw Throwables.create(thread, "java/lang/InstantiationError", type.javaName());
            }
            thread.vm().initializer().initialize(thread, type);
            if (type.isInitialized()) {
                publishType(pc, type, type.instanceBytes() <= ObjectLayout.MAX_INLINE_BYTES ? type.instanceBytes() : 0);
            }
        }
        return type;
    }

    static GuestClass arrayClass(GuestThread thread, RegisterCode code, long pc) {
        if (Instructions.isResolved(pc)) {
            return thread.vm().classes().byShape(Memory.getInt(pc + Ops.SECOND_WORD));
        }
        int position = code.positionOf(pc);
        GuestClass element = code.opcode(position) == Bytecodes.NEWARRAY
                ? thread.vm()
                        .core()
                        .primitive(Bytecodes.newArrayElement(code.bytecode().u1(code.bci(position) + 1)))
                : namedClass(thread, code, pc);
        GuestClass type = thread.vm().loading().arrayOf(thread, element);
        publishType(pc, type, type.elementShift());
        return type;
    }

    /** The class that a cast or {@code instanceof} names, or the interface whose {@code invokespecial} tests its receiver. */
    static GuestClass testedClass(GuestThread thread, RegisterCode code, long pc) {
        int position = code.positionOf(pc);
        GuestClass type = code.method().owner();
        if (code.opcode(position) == Bytecodes.INVOKESPECIAL) {
            Resolver.resolveMethod(thread, type, code.poolIndex(position));
        } else {
            type = namedClass(thread, code, pc);
        }
        if (!Instructions.isResolved(pc)) {
            publishType(pc, type, type.checkOffset());
        }
        return type;
    }

    private static GuestClass namedClass(GuestThread thread, RegisterCode code, long pc) {
        return Resolver.resolveClass(thread, code.method().owner(), code.poolIndex(code.positionOf(pc)));
    }

    private static void publishType(long pc, GuestClass type, int detail) {
        Memory.putInt(pc + Ops.SECOND_WORD, type.shape());
        Memory.putInt(pc + Ops.DETAIL, detail);
        publish(pc, Instructions.op(pc));
    }

    /** The target of a static or direct call, or the method that a virtual call dispatches on. */
    static GuestMethod calledMethod(GuestThread thread, RegisterCode code, long pc) {
        if (Instructions.isResolved(pc)) {
            return thread.vm().methods().byId(Memory.getInt(pc + Ops.CALL_METHOD));
        }
        int position = code.positionOf(pc);
        int opcode = code.opcode(position);
        LinkedCall linked = opcode == Bytecodes.INVOKEDYNAMIC || opcode == Bytecodes.INVOKEVIRTUAL
                ? linkedCall(thread, code, position)
                : null;
        if (linked != null) {
            return publishCall(pc, Ops.CALL_STATIC, linked.target());
        }
        GuestClass caller = code.method().owner();
        GuestMethod resolved = Resolver.resolveMethod(thread, caller, code.poolIndex(position));
        if (resolved.isStatic() != (opcode == Bytecodes.INVOKESTATIC)) {
            String expected = resolved.isStatic()
                    ? opcode == Bytecodes.INVOKEINTERFACE || opcode == Bytecodes.INVOKESPECIAL
                            ? "Expected instance not static method '"
                            : "Expecting non-static method '"
                    : "Expected static method '";
            throw Throwables.create(thread, INCOMPATIBLE, expected + resolved.signature() + "'");
        }
        if (opcode == Bytecodes.INVOKESTATIC) {
            thread.vm().initializer().initialize(thread, resolved.owner());
            return resolved.owner().isInitialized() ? publishCall(pc, Ops.CALL_STATIC, resolved) : resolved;
        }
        GuestClass referenced = Resolver.resolveReferencedClass(thread, caller, code.poolIndex(position));
        if (opcode == Bytecodes.INVOKESPECIAL) {
            return publishCall(pc, Ops.CALL_DIRECT, Dispatch.selectSpecial(thread, caller, referenced, resolved));
        }
        if (opcode == Bytecodes.INVOKEVIRTUAL) {
            return publishCall(
                    pc,
                    resolved.cannotBeOverridden() && !resolved.isAbstract() ? Ops.CALL_DIRECT : Ops.CALL_VIRTUAL,
                    resolved);
        }
        boolean inherited = resolved.owner() != referenced && !resolved.isPrivate();
        return publishCall(pc, Ops.CALL_VIRTUAL, inherited ? standIn(thread, referenced, resolved) : resolved);
    }

    /** The stand-in's loader answers for the types in its descriptor, so it must agree with the declarer's. */
    private static GuestMethod standIn(GuestThread thread, GuestClass referenced, GuestMethod resolved) {
        Resolver.constrain(thread, resolved.descriptor(), referenced, resolved.owner(), resolved);
        return referenced.members().synthesize(resolved, resolved.descriptor());
    }

    private static GuestMethod publishCall(long pc, int op, GuestMethod method) {
        Memory.putInt(pc + Ops.CALL_METHOD, method.id());
        publish(pc, op);
        return method;
    }

    /** Null if the call is an ordinary one. */
    private static @Nullable LinkedCall linkedCall(GuestThread thread, RegisterCode code, int position) {
        GuestClass caller = code.method().owner();
        int index = code.poolIndex(position);
        GuestMethod resolved =
                code.opcode(position) == Bytecodes.INVOKEDYNAMIC ? null : Resolver.resolveMethod(thread, caller, index);
        if (resolved != null
                && (!resolved.isSignaturePolymorphic()
                        || LinkerCode.isLinker(resolved)
                        || LinkerCode.isNativeLinker(resolved))) {
            return null;
        }
        Object outcome = code.linkedCall(position);
        if (outcome == null) {
            try {
                outcome = resolved == null
                        ? DynamicLinker.linkCallSite(thread, caller, index)
                        : DynamicLinker.linkPolymorphicCall(thread, caller, index, resolved);
            } catch (GuestException e) {
                outcome = FailedResolution.ofPending(thread, caller);
            }
            outcome = code.recordLinkedCall(position, outcome);
        }
        if (outcome instanceof FailedResolution failure) {
            throw failure.raise(thread);
        }
        return (LinkedCall) outcome;
    }
}
