package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.ExceptionHandler;
import dev.belljar.vm.classfile.MethodInfo;
import java.util.List;

/**
 * What both algorithms do for one method: find the instructions, check the exception table, set up the first frame,
 * feed the handlers, and say where a rule was broken.
 */
abstract class MethodVerifier {
    private static final byte INSTRUCTION = 1;
    private static final byte STARTS_TRY = 2;

    final ClassContext context;
    final CodeAttribute code;
    final Frame frame;
    final StaticConstraints constraints;

    /** The instruction being looked at. */
    int bci;

    private final MethodInfo method;
    private final List<ExceptionHandler> handlers;
    private final byte[] marks;
    private final int[] caughtTypes;

    /** For each handler, and for all of them together, the revision of the frame that was last offered. */
    private final int[] revisionsSeen;

    private int revisionSeenByAll;

    MethodVerifier(ClassContext context, MethodInfo method, CodeAttribute code) {
        this.context = context;
        this.method = method;
        this.code = code;
        this.frame = context.frame;
        this.constraints = new StaticConstraints(context, code);
        this.handlers = code.handlers();
        this.marks = new byte[code.length()];
        this.caughtTypes = new int[handlers.size()];
        this.revisionsSeen = new int[handlers.size()];
    }

    /** Follows the types through the code. The frame holds the method's arguments. */
    abstract void verifyFlow(InstructionEffects effects);

    /** Passes the frame's locals, with a stack that is the first slots of the given array, to a target. */
    abstract void flowTo(int targetBci, int[] stack, int depth);

    /** Throws a {@link Violation} if a rule is broken, which {@link #location} then places. */
    final void verify() {
        context.budget.startMethod();
        findInstructions();
        bci = 0;
        int[] signature = context.types.signature(method.descriptorIndex());
        enterMethod(signature);
        verifyFlow(new InstructionEffects(context, code, signature[signature.length - 1]));
    }

    private void findInstructions() {
        while (bci < marks.length) {
            marks[bci] = INSTRUCTION;
            int next = code.nextBci(bci);
            if (next == CodeAttribute.MALFORMED) {
                throw new Violation("Bad instruction", "It is undefined, or does not end within the code.");
            }
            bci = next;
        }
    }

    final void checkHandlerTable() {
        TypeTable types = context.types;
        for (int i = 0; i < caughtTypes.length; i++) {
            ExceptionHandler handler = handlers.get(i);
            bci = handler.handlerBci();
            if (!isRange(handler.startBci(), handler.endBci()) || !isInstruction(bci)) {
                throw Violation.ofFormat("Illegal exception table " + (isInstruction(bci) ? "range" : "handler"));
            }
            marks[handler.startBci()] |= STARTS_TRY;
            int index = handler.catchTypeIndex();
            caughtTypes[i] = index == 0 ? types.throwable : types.ofClassEntry(index);
            if (!context.subtyping.isAssignable(caughtTypes[i], types.throwable)) {
                throw types.mismatch("Catch type is not a subclass of Throwable", caughtTypes[i], types.throwable);
            }
        }
    }

    private void enterMethod(int[] signature) {
        TypeTable types = context.types;
        frame.startMethod(code);
        context.members.inConstructor = method.name().equals(MethodInfo.CONSTRUCTOR);
        if (!method.isStatic()) {
            frame.thisUninitialized = context.members.inConstructor && types.current != types.object;
            frame.store(0, frame.thisUninitialized ? Types.UNINITIALIZED_THIS : types.current);
        }
        for (int i = 0; i < signature.length - 1; i++) {
            frame.store(frame.localCount, signature[i]);
        }
        frame.revision++;
    }

    final boolean isInstruction(int offset) {
        return offset >= 0 && offset < marks.length && marks[offset] != 0;
    }

    final boolean isRange(int start, int end) {
        return isInstruction(start) && (end == marks.length || isInstruction(end));
    }

    /** Applies an instruction other than {@code jsr} and {@code ret}, with all that it may throw. */
    final void execute(InstructionEffects effects, int opcode) {
        flowToHandlers();
        effects.apply(bci, opcode);
        if (opcode == Bytecodes.INVOKESPECIAL) {
            // A constructor that throws leaves its object half made, so a handler must allow for both states.
            flowToHandlers();
        }
    }

    /** Offers the locals to each handler of this instruction that has not seen them as they are now. */
    final void flowToHandlers() {
        if (caughtTypes.length == 0 || (revisionSeenByAll == frame.revision && marks[bci] == INSTRUCTION)) {
            return;
        }
        revisionSeenByAll = frame.revision;
        context.budget.spend(caughtTypes.length);
        for (int i = 0; i < caughtTypes.length; i++) {
            ExceptionHandler handler = handlers.get(i);
            if (revisionsSeen[i] != frame.revision && handler.covers(bci)) {
                revisionsSeen[i] = frame.revision;
                flowTo(handler.handlerBci(), new int[] {caughtTypes[i]}, 1);
            }
        }
    }

    /** The method and the offset, as HotSpot writes them. */
    final String location() {
        String where = context.file.name() + "." + method.name() + method.descriptor() + " @" + bci;
        return isInstruction(bci) && Bytecodes.isDefined(code.u1(bci))
                ? where + ": " + Bytecodes.name(code.u1(bci))
                : where;
    }
}
