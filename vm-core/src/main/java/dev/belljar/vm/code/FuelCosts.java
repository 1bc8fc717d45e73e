package dev.belljar.vm.code;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.ExceptionHandler;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.BitSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a method pays for its bytecodes, and where it checks that it could. Every path that ends in a return is charged
 * exactly its length. One that an exception cuts short may have paid for a little more.
 */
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
            "java/lang/Byte.toUnsignedInt",
            "java/lang/String.checkBoundsOffCount",
            "java/lang/StringCoding.countPositives",
            "java/lang/StringLatin1.indexOfChar",
            "java/lang/StringLatin1.inflate",
            "java/lang/StringUTF16.checkBoundsOffCount",
            "java/lang/StringUTF16.compress",
            "java/lang/StringUTF16.inflate",
            "java/lang/StringUTF16.length",
            "java/lang/System$1.uncheckedGetUTF16Char",
            "jdk/internal/util/ArraysSupport.hashCode",
            "jdk/internal/util/ArraysSupport.unsignedHashCode",
            "jdk/internal/util/ArraysSupport.utf16hashCode",
            "jdk/internal/util/ArraysSupport.vectorizedHashCode",
            "java/lang/StringLatin1.equals",
            "java/lang/StringUTF16.getChar",
            "java/lang/StringUTF16.putChar",
            "java/lang/ref/Reference.reachabilityFence",
            "java/lang/invoke/MethodHandleImpl.isCompileConstant",
            "java/lang/invoke/MethodHandleImpl.profileBoolean");

    /** The most that is paid ahead of a branch, and the most that a method runs between two checks. */
    private static final int SLACK = 128;

    private final CodeAttribute code;
    private final BitSet starts = new BitSet();
    private final BitSet checks = new BitSet();
    /** By the index at which a block starts: what it is charged, how many edges lead to it, and its last bytecode. */
    private final int[] costs;

    private final int[] entries;
    private final int[] ends;

    private FuelCosts(CodeAttribute code) {
        this.code = code;
        costs = new int[code.length() + 1];
        entries = new int[costs.length];
        ends = new int[costs.length];
        findBlocks();
        measureBlocks();
        payAhead();
        boundUncheckedRuns();
    }

    /** Null if the method costs nothing. */
    static @Nullable FuelCosts of(GuestMethod method, CodeAttribute code) {
        return method.owner().vm().fuel() == null || isFree(method) ? null : new FuelCosts(code);
    }

    /** Emits what is due before this bytecode, if anything. */
    void emit(CodeBuffer out, int bci) {
        if (costs[bci] != 0 || checks.get(bci)) {
            out.emitImmediate(Ops.FUEL, checks.get(bci) ? 1 : 0, costs[bci]);
        }
    }

    /** Every cycle passes a check: at the start of a method, a handler, the target of a backward jump or a subroutine's return. */
    private void findBlocks() {
        checks.set(0);
        for (ExceptionHandler handler : code.handlers()) {
            checks.set(handler.handlerBci());
        }
        for (int bci = 0; bci < code.length(); bci = code.nextBci(bci)) {
            int opcode = code.opcode(bci);
            if (opcode == Bytecodes.JSR || opcode == Bytecodes.JSR_W) {
                checks.set(code.nextBci(bci));
            }
            if (endsBlock(opcode)) {
                starts.set(code.nextBci(bci));
                for (int target : code.jumpTargets(bci)) {
                    starts.set(target);
                    if (target <= bci) {
                        checks.set(target);
                    }
                }
            }
        }
        starts.or(checks);
        starts.clear(code.length());
    }

    private void measureBlocks() {
        int start = 0;
        for (int bci = 0; bci < code.length(); bci = code.nextBci(bci)) {
            start = starts.get(bci) ? bci : start;
            costs[start]++;
            ends[start] = bci;
        }
        for (start = 0; start >= 0; start = starts.nextSetBit(start + 1)) {
            for (int successor : successors(start)) {
                entries[successor]++;
            }
        }
    }

    /** A branch pays for the block that it falls into, and its target gives that back. So a simple loop pays once a round. */
    private void payAhead() {
        for (int start = starts.length() - 1; start >= 0; start = starts.previousSetBit(start - 1)) {
            if (Bytecodes.isConditionalBranch(code.opcode(ends[start]))) {
                int next = code.nextBci(ends[start]);
                int target = code.branchTarget(ends[start]);
                if (hasOneWayIn(next) && hasOneWayIn(target) && costs[next] <= SLACK) {
                    costs[start] += costs[next];
                    costs[target] -= costs[next];
                    costs[next] = 0;
                }
            }
        }
    }

    private boolean hasOneWayIn(int start) {
        return entries[start] == 1 && !checks.get(start);
    }

    private void boundUncheckedRuns() {
        int[] unchecked = new int[costs.length];
        for (int start = 0; start >= 0; start = starts.nextSetBit(start + 1)) {
            int run = unchecked[start] + Math.max(0, costs[start]);
            if (run > SLACK) {
                checks.set(start);
            }
            for (int successor : successors(start)) {
                unchecked[successor] = Math.max(unchecked[successor], checks.get(start) ? 0 : run);
            }
        }
    }

    private int[] successors(int start) {
        int last = ends[start];
        int opcode = code.opcode(last);
        if (Bytecodes.isConditionalBranch(opcode)) {
            return new int[] {code.branchTarget(last), code.nextBci(last)};
        }
        return endsBlock(opcode) ? code.jumpTargets(last) : new int[] {code.nextBci(last)};
    }

    private static boolean endsBlock(int opcode) {
        return (opcode >= Bytecodes.IFEQ && opcode <= Bytecodes.RETURN)
                || opcode == Bytecodes.ATHROW
                || opcode >= Bytecodes.IFNULL;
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
