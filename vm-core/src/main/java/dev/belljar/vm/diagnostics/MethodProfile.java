package dev.belljar.vm.diagnostics;

import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.code.Instructions;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.Vm;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the interpreter has recorded in a method's instructions, as text. Compiled code records nothing. */
final class MethodProfile {
    private final Vm vm;
    private final RegisterCode code;

    private MethodProfile(RegisterCode code) {
        this.vm = code.method().owner().vm();
        this.code = code;
    }

    static String of(GuestMethod method) {
        RegisterCode code = method.registerCodeIfDecoded();
        return code == null
                ? "Profile: none, as the interpreter never ran the method\n"
                : new MethodProfile(code).describe();
    }

    private String describe() {
        StringBuilder text =
                new StringBuilder("Profile: entered " + times(code.invocations()) + " in the interpreter\n");
        for (long pc = code.address(); pc < code.address() + code.lengthBytes(); pc += Instructions.length(pc)) {
            int position = code.positionOf(pc);
            String fact = factAt(pc);
            if (code.isMarked(position, RegisterCode.FAILED)) {
                fact = (fact == null ? "" : fact + "; ") + "has thrown or left compiled code";
            }
            if (fact != null) {
                int bci = code.bci(position);
                int line = code.method().lineAt(bci);
                text.append(String.format(
                        Locale.ROOT,
                        "%7d: %-16s %-10s %s\n",
                        bci,
                        Bytecodes.name(code.opcode(position)),
                        line < 0 ? "" : "line " + line,
                        ClassReport.plain(fact)));
            }
        }
        return text.toString();
    }

    private @Nullable String factAt(long pc) {
        int op = Instructions.op(pc);
        if (!Instructions.isResolved(pc)) {
            return "never resolved";
        }
        if (Ops.isBranch(op)) {
            boolean taken = Memory.getByte(pc + Ops.BRANCH_TAKEN) != 0;
            boolean passed = Memory.getByte(pc + Ops.BRANCH_NOT_TAKEN) != 0;
            return taken ? passed ? "goes both ways" : "always taken" : passed ? "never taken" : "never reached";
        }
        return switch (op) {
            case Ops.LOOP -> "looped " + times(Memory.getInt(pc + Ops.COUNTER));
            case Ops.CALL_STATIC, Ops.CALL_DIRECT, Ops.CALL_VIRTUAL ->
                "called " + StackNode.nameOf(vm.methods().byId(Memory.getInt(pc + Ops.CALL_METHOD))) + " "
                        + times(Memory.getInt(pc + Ops.CALL_COUNTER));
            case Ops.TABLE_SWITCH, Ops.LOOKUP_SWITCH -> cases(pc);
            case Ops.PROFILE -> classes(pc);
            default -> null;
        };
    }

    private static String cases(long pc) {
        List<String> taken = new ArrayList<>();
        for (int i = 0; i <= Instructions.immediate(pc); i++) {
            if (Instructions.wasCaseTaken(pc, i)) {
                taken.add(i == 0 ? "default" : Integer.toString(Instructions.caseKey(pc, i)));
            }
        }
        return taken.isEmpty() ? "never reached" : "took " + String.join(", ", taken);
    }

    private @Nullable String classes(long pc) {
        List<String> seen = new ArrayList<>();
        for (long row = pc + Long.BYTES; row < pc + Ops.PROFILE_BYTES; row += Long.BYTES) {
            int shape = Memory.getInt(row);
            if (shape != 0) {
                seen.add((shape == Ops.NULL_SHAPE
                                ? "null"
                                : vm.classes().byShape(shape).javaName()) + " "
                        + times(Memory.getInt(row + Integer.BYTES)));
            }
        }
        if (Instructions.immediate(pc) != 0) {
            seen.add("others " + times(Instructions.immediate(pc)));
        }
        return seen.isEmpty() ? null : "saw " + String.join(", ", seen);
    }

    private static String times(int count) {
        return count == 1 ? "once" : String.format(Locale.ROOT, "%,d times", Integer.toUnsignedLong(count));
    }
}
