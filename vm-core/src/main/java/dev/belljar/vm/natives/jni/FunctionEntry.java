package dev.belljar.vm.natives.jni;

import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.natives.foreign.CallShape;
import dev.belljar.vm.natives.foreign.NativeThreads;
import dev.belljar.vm.natives.foreign.Places;
import dev.belljar.vm.natives.foreign.Upcall;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestStop;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.StackTraces;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/** One entry of the {@code JNIEnv} table. It brings the thread into the VM, runs the function, and lets nothing unwind into C. */
final class FunctionEntry extends Upcall {
    private static final int RESERVED_ENTRIES = 4;

    private final Vm vm;
    private final NativeThreads threads;
    private final JniFunction function;
    private final char kind;
    private final CallArguments.Form form;

    private FunctionEntry(Vm vm, JniFunction function, char kind, CallArguments.Form form) {
        this.vm = vm;
        this.threads = vm.foreign().threads();
        this.function = function;
        this.kind = kind;
        this.form = form;
    }

    /** Returns the table's address. */
    static long newTable(Vm vm, Arena arena) {
        List<FunctionEntry> entries = new ArrayList<>();
        for (JniFunction function : JniFunction.values()) {
            for (char kind : function.kinds.toCharArray()) {
                for (CallArguments.Form form : CallArguments.Form.values()) {
                    if (function.takesArguments() || form == CallArguments.Form.VARIADIC) {
                        entries.add(new FunctionEntry(vm, function, kind, form));
                    }
                }
            }
        }
        // Each shape costs the cold host tens of milliseconds, so there are only four.
        Factory[] factories = new Factory[4];
        long[] table = new long[RESERVED_ENTRIES + entries.size()];
        for (int i = 0; i < entries.size(); i++) {
            FunctionEntry entry = entries.get(i);
            int shape = (entry.needsEveryPlace() ? 2 : 0) + (entry.returnsVector() ? 1 : 0);
            if (factories[shape] == null) {
                factories[shape] = new Factory(entry.shape());
            }
            table[RESERVED_ENTRIES + i] = factories[shape].functionFor(entry, arena);
        }
        return arena.allocateFrom(ValueLayout.JAVA_LONG, table).address();
    }

    private CallShape shape() {
        String result = returnsVector() ? "D" : "J";
        return needsEveryPlace()
                ? new CallShape(
                        Places.VECTOR_REGISTERS, Places.WORD_REGISTERS + CallArguments.VARIADIC_STACK_WORDS, result)
                : new CallShape(1, Places.WORD_REGISTERS, result);
    }

    private boolean needsEveryPlace() {
        return function.takesArguments() && form == CallArguments.Form.VARIADIC;
    }

    private boolean returnsVector() {
        return Places.isFloating(kind)
                && (function.takesArguments()
                        || function == JniFunction.Get_Field
                        || function == JniFunction.GetStatic_Field);
    }

    @Override
    protected long call(double[] vectors, long[] words) {
        GuestThread thread = threads.current();
        if (thread == null) {
            return refuseStranger();
        }
        JniEnv env = JniEnv.of(thread);
        int mark = thread.markLocals();
        try {
            enter(thread);
            if (words[0] != env.address()) {
                throw new Misuse("the JNIEnv belongs to another thread");
            }
            return env.pending == 0 || function.allowsPendingException()
                    ? run(env, vectors, words)
                    : runDespitePending(env, vectors, words);
        } catch (GuestException thrown) {
            env.pending = thread.takePendingException();
        } catch (Throwable failure) {
            threads.abandon(thread, failure instanceof Misuse misuse ? misuse.in(name()) : failure);
            // Any exception will do to make C give up; the guest never sees it.
            env.pending = vm.spareOutOfMemoryError();
        } finally {
            thread.releaseLocals(mark);
            thread.enterBlocked();
        }
        return function.returnsStatus() ? InvocationInterface.ERROR : 0;
    }

    /** C cannot be unwound, so in an embedded VM that has stopped, whatever needs no guest code goes on working. */
    private void enter(GuestThread thread) {
        try {
            thread.leaveBlocked();
        } catch (GuestStop stop) {
            threads.abandon(thread, stop);
        }
    }

    private long refuseStranger() {
        vm.fail(null, new Misuse("the thread is not attached").in(name()));
        threads.awaitProcessEnd();
        return 0;
    }

    /** As on HotSpot, calling a method drops the exception, and any other function leaves it unless it throws its own. */
    private long runDespitePending(JniEnv env, double[] vectors, long[] words) {
        long earlier = env.thread.keep(env.pending);
        if (env.checks() && !vm.isStopping()) {
            warn(
                    env.thread,
                    name() + " was called with an exception pending: "
                            + vm.classes().of(earlier));
        }
        env.pending = 0;
        long result = run(env, vectors, words);
        if (env.pending == 0 && !function.takesArguments()) {
            env.pending = earlier;
        }
        return result;
    }

    private void warn(GuestThread thread, String message) {
        StringBuilder text =
                new StringBuilder("WARNING in native method: ").append(message).append('\n');
        for (StackTraces.Position position : StackTraces.capture(thread, thread)) {
            text.append("\tat ")
                    .append(position.method())
                    .append(" line ")
                    .append(position.method().lineAt(position.bci()))
                    .append('\n');
        }
        vm.printToGuestStream(Vm.STANDARD_ERROR, text.toString());
    }

    private long run(JniEnv env, double[] vectors, long[] words) {
        return JniDispatch.run(env, function, kind, form, vectors, words);
    }

    private String name() {
        String type = kind == 'L' ? "object" : Descriptors.sourceName(String.valueOf(kind));
        return function.name().replace("_", Character.toUpperCase(type.charAt(0)) + type.substring(1)) + form.suffix;
    }
}
