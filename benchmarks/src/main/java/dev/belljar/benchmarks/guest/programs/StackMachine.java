package dev.belljar.benchmarks.guest.programs;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** A stack machine that runs a script, with boxed values. */
public final class StackMachine implements LongSupplier {
    private enum Op {
        PUSH,
        LOAD,
        STORE,
        ADD,
        REMAINDER,
        LOOP_IF_LESS
    }

    private record Step(Op op, long number, String name) {
        Step(Op op) {
            this(op, 0, "");
        }
    }

    private final List<Step> script = List.of(
            new Step(Op.LOAD, 0, "sum"),
            new Step(Op.LOAD, 0, "i"),
            new Step(Op.PUSH, 7, ""),
            new Step(Op.REMAINDER),
            new Step(Op.ADD),
            new Step(Op.STORE, 0, "sum"),
            new Step(Op.LOAD, 0, "i"),
            new Step(Op.PUSH, 1, ""),
            new Step(Op.ADD),
            new Step(Op.STORE, 0, "i"),
            new Step(Op.LOAD, 0, "i"),
            new Step(Op.LOOP_IF_LESS, 40_000, ""));

    @Override
    public long getAsLong() {
        Map<String, Long> variables = new HashMap<>();
        Deque<Long> stack = new ArrayDeque<>();
        int next = 0;
        while (next < script.size()) {
            Step step = script.get(next++);
            switch (step.op) {
                case PUSH -> stack.push(step.number);
                case LOAD -> stack.push(variables.getOrDefault(step.name, 0L));
                case STORE -> variables.put(step.name, stack.pop());
                case ADD -> stack.push(stack.pop() + stack.pop());
                case REMAINDER -> {
                    long divisor = stack.pop();
                    stack.push(stack.pop() % divisor);
                }
                case LOOP_IF_LESS -> next = stack.pop() < step.number ? 0 : next;
            }
        }
        return variables.getOrDefault("sum", 0L);
    }
}
