package dev.belljar.vm.interpreter;

import dev.belljar.vm.classfile.ClassFileException;
import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;

/** Runs a method in the interpreter for a caller that is not the interpreter's own loop. */
public final class InterpretedCode extends Code {
    private final long entry;

    public InterpretedCode(RegisterCode code) {
        this(code.address());
    }

    public InterpretedCode(long entry) {
        this.entry = entry;
    }

    /** Decodes the method, whose caller's frame ends at {@code sp}. */
    public static InterpretedCode of(GuestThread thread, GuestMethod method, long sp) {
        try {
            return new InterpretedCode(method.registerCode());
        } catch (ClassFileException e) {
            thread.setTop(sp);
            throw Throwables.create(thread, e.errorClass(), e.getMessage() + ": " + method);
        }
    }

    @Override
    public long callFromStack(long env, long sp) {
        return Interpreter.run(GuestThread.current(), sp, entry);
    }
}
