package dev.belljar.jit.runtime;

import dev.belljar.vm.code.Code;
import dev.belljar.vm.heap.Memory;

/** The superclass of every generated class, which overrides the one call method that fits its arguments. */
public abstract class CompiledCode extends Code {
    private final int argumentCount;

    protected CompiledCode(int argumentCount) {
        this.argumentCount = argumentCount;
    }

    @Override
    public long callFromStack(long env, long sp) {
        return switch (argumentCount) {
            case 0 -> call(env, sp);
            case 1 -> call(env, sp, at(sp, 0));
            case 2 -> call(env, sp, at(sp, 0), at(sp, 1));
            case 3 -> call(env, sp, at(sp, 0), at(sp, 1), at(sp, 2));
            case 4 -> call(env, sp, at(sp, 0), at(sp, 1), at(sp, 2), at(sp, 3));
            case 5 -> call(env, sp, at(sp, 0), at(sp, 1), at(sp, 2), at(sp, 3), at(sp, 4));
            case 6 -> call(env, sp, at(sp, 0), at(sp, 1), at(sp, 2), at(sp, 3), at(sp, 4), at(sp, 5));
            case 7 -> call(env, sp, at(sp, 0), at(sp, 1), at(sp, 2), at(sp, 3), at(sp, 4), at(sp, 5), at(sp, 6));
            default ->
                call(env, sp, at(sp, 0), at(sp, 1), at(sp, 2), at(sp, 3), at(sp, 4), at(sp, 5), at(sp, 6), at(sp, 7));
        };
    }

    private static long at(long sp, int index) {
        return Memory.getLong(sp + (long) index * Long.BYTES);
    }
}
