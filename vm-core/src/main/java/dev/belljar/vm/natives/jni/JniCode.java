package dev.belljar.vm.natives.jni;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.FrameSite;
import dev.belljar.vm.code.Scope;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.ForeignNatives;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.foreign.CallShape;
import dev.belljar.vm.natives.foreign.Callouts;
import dev.belljar.vm.natives.foreign.Downcall;
import dev.belljar.vm.natives.foreign.Places;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import org.jspecify.annotations.Nullable;

/** Runs a native method that a library implements, in a frame that roots the arguments and shows in stack traces. */
final class JniCode extends Code {
    private final GuestMethod method;
    private final FrameSite site;
    private final boolean locks;
    private final char returnKind;
    private final char[] kinds;
    /** The slot of the first argument after the receiver. */
    private final int firstParameter;
    /** The places of the arguments after the receiver. */
    private final int[] places;

    private final CallShape shape;
    private final boolean plain;
    /** Made on first use, as a library may register many methods that are never called. */
    private volatile @Nullable Downcall downcall;
    /** The C function, or 0 until one is found or registered. */
    private volatile long function;

    JniCode(GuestMethod method) {
        this.method = method;
        site = method.owner().vm().sites().add(Callouts.frameOf(method, new Scope(method, -1, null)));
        locks = method.is(AccessFlags.SYNCHRONIZED);
        returnKind = method.returnKind();
        firstParameter = method.isStatic() ? 0 : 1;
        kinds = method.argumentKinds().substring(firstParameter).toCharArray();
        places = new int[kinds.length];
        Places cursor = new Places(2, 0);
        for (int i = 0; i < kinds.length; i++) {
            places[i] = cursor.next(kinds[i]);
        }
        shape = CallShape.of(places, CallShape.resultOf(returnKind));
        plain = shape.isPlain();
    }

    FrameSite site() {
        return site;
    }

    /** With 0, the next call looks for the function by name. */
    void register(long newFunction) {
        function = newFunction;
    }

    /** Returns the function, or 0 if there is none. */
    long link(GuestThread thread) {
        long found = function;
        if (found == 0) {
            found = Libraries.findFunction(thread, method);
            if (found != 0) {
                function = found;
            }
        }
        return found;
    }

    @Override
    public long callFromStack(long env, long sp) {
        GuestThread thread = GuestThread.current();
        site.enter(env, sp);
        int mark = thread.markLocals();
        try {
            long known = function;
            long target = known != 0 ? known : relink(thread);
            long self = firstParameter == 0 ? method.owner().mirror() : Memory.getLong(sp);
            return locks ? callLocked(thread, target, self, sp) : callWithLocals(thread, target, self, sp);
        } finally {
            thread.releaseLocals(mark);
        }
    }

    private long relink(GuestThread thread) {
        long found = link(thread);
        if (found == 0) {
            throw ForeignNatives.unsatisfied(thread, method);
        }
        return found;
    }

    private long callLocked(GuestThread thread, long target, @Ref long self, long sp) {
        thread.vm().monitors().enter(thread, self);
        try {
            return callWithLocals(thread, target, self, sp);
        } finally {
            thread.vm().monitors().exit(thread, self);
        }
    }

    private long callWithLocals(GuestThread thread, long target, @Ref long self, long sp) {
        JniEnv env = JniEnv.of(thread);
        int outerPushed = env.beginCall();
        long outerFrame = env.locals.pushFrame();
        try {
            long receiver = env.local(self);
            long result = plain ? callPlain(env, target, receiver, sp) : callSpread(env, target, receiver, sp);
            env.throwPending();
            return returnKind == 'L' ? env.object(result) : Places.narrow(returnKind, result);
        } catch (Misuse misuse) {
            throw misuse.in("the result of " + method);
        } finally {
            env.endCall(outerPushed, outerFrame);
        }
    }

    private long callPlain(JniEnv env, long target, long receiver, long sp) {
        int count = kinds.length;
        long a = count > 0 ? argument(env, sp, 0) : 0;
        long b = count > 1 ? argument(env, sp, 1) : 0;
        long c = count > 2 ? argument(env, sp, 2) : 0;
        long d = count > 3 ? argument(env, sp, 3) : 0;
        env.thread.enterBlocked();
        long result = Downcall.plain(target, env.address(), receiver, a, b, c, d);
        env.thread.leaveBlocked();
        return result;
    }

    private long callSpread(JniEnv env, long target, long receiver, long sp) {
        Downcall known = downcall;
        Downcall call = known != null ? known : makeDowncall(env.thread);
        double[] vectors = new double[shape.vectors()];
        long[] words = new long[shape.words()];
        words[0] = env.address();
        words[1] = receiver;
        for (int i = 0; i < places.length; i++) {
            Places.put(vectors, words, places[i], argument(env, sp, i));
        }
        env.thread.enterBlocked();
        long result = call.call(target, vectors, words, 0);
        env.thread.leaveBlocked();
        return result;
    }

    private Downcall makeDowncall(GuestThread thread) {
        if (shape.words() > CallShape.MAX_WORDS) {
            throw Throwables.create(
                    thread,
                    Libraries.UNSATISFIED,
                    "'" + method.signature() + "' has more parameters than Belljar can pass to C");
        }
        Downcall made = new Downcall(shape, false, false);
        downcall = made;
        return made;
    }

    private long argument(JniEnv env, long sp, int index) {
        long value = Memory.getLong(sp + (long) (firstParameter + index) * Long.BYTES);
        return kinds[index] == 'L' ? env.local(value) : value;
    }
}
