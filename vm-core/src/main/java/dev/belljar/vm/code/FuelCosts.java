package dev.belljar.vm.code;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.ExceptionHandler;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.BitSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each basic block of a method costs in fuel. A block is paid for as it is entered, even if it then throws. */
final class FuelCosts {
    // The compiler replaces these by single operations, so like natives they cost nothing in either tier.
    private static final Set<String> FREE_CLASSES = Set.of(
            "java/lang/Math",
            "java/lang/StrictMath",
            "java/lang/invoke/Invokers",
            "jdk/internal/misc/Unsafe",
            "jdk/internal/util/Preconditions");
    private static final Set<String> NUMBER_CLASSES = Set.of(
            "java/lang/Integer",
            "java/lang/Long",
            "java/lang/Short",
            "java/lang/Character",
            "java/lang/Float",
            "java/lang/Double");
    private static final Set<String> FREE_NUMBER_METHODS = Set.of(
            "bitCount",
            "numberOfLeadingZeros",
            "numberOfTrailingZeros",
            "reverse",
            "reverseBytes",
            "compare",
            "compareUnsigned",
            "compress",
            "expand",
            "parallelSuffix",
            "floatToIntBits",
            "doubleToLongBits",
            "floatToFloat16",
            "isNaN");
    private static final Set<String> FREE_METHODS = Set.of(
            "java/lang/Class.cast",
            "java/lang/StringLatin1.equals",
            "java/lang/StringUTF16.getChar",
            "java/lang/StringUTF16.putChar",
            "java/lang/ref/Reference.reachabilityFence",
            "java/lang/invoke/MethodHandleImpl.isCompileConstant",
            "java/lang/invoke/MethodHandleImpl.profileBoolean");

    private FuelCosts() {}

    /** By bytecode index: the length of the block that starts there, or 0. Null if the method costs nothing. */
    static int @Nullable [] of(GuestMethod method, CodeAttribute code) {
        if (method.owner().vm().fuel() == null || isFree(method)) {
            return null;
        }
        BitSet starts = blockStarts(code);
        int[] costs = new int[code.length()];
        int start = 0;
        for (int bci = 0; bci < code.length(); bci = code.nextBci(bci)) {
            start = starts.get(bci) ? bci : start;
            costs[start]++;
        }
        return costs;
    }

    private static BitSet blockStarts(CodeAttribute code) {
        BitSet starts = new BitSet(code.length());
        for (ExceptionHandler handler : code.handlers()) {
            starts.set(handler.handlerBci());
        }
        for (int bci = 0; bci < code.length(); bci = code.nextBci(bci)) {
            int opcode = code.opcode(bci);
            if ((opcode >= Bytecodes.IFEQ && opcode <= Bytecodes.RETURN)
                    || opcode == Bytecodes.ATHROW
                    || opcode >= Bytecodes.IFNULL) {
                starts.set(code.nextBci(bci));
                for (int target : code.jumpTargets(bci)) {
                    starts.set(target);
                }
            }
        }
        return starts;
    }

    private static boolean isFree(GuestMethod method) {
        String owner = method.owner().name();
        return method.owner().loader().isBoot()
                && (FREE_CLASSES.contains(owner)
                        || owner.startsWith("java/lang/FdLibm")
                        || (NUMBER_CLASSES.contains(owner) && FREE_NUMBER_METHODS.contains(method.name()))
                        || FREE_METHODS.contains(owner + "." + method.name()));
    }
}
