package dev.belljar.vm.natives.jni;

import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;

/** The JNI functions on the pending exception. */
final class JniExceptions {
    private static final String THROWABLE = "java/lang/Throwable";

    private JniExceptions() {}

    static int raise(JniEnv env, long handle) {
        env.pending = env.instance(handle, env.vm.bootClass(env.thread, THROWABLE));
        return InvocationInterface.OK;
    }

    static int raiseNew(JniEnv env, long handle, long messageAddress) {
        GuestThread thread = env.thread;
        GuestClass type = env.type(handle);
        long exception = JniObjects.allocate(env, type);
        env.requireInstance(exception, env.vm.bootClass(thread, THROWABLE));
        String descriptor = messageAddress == 0 ? "()V" : "(Ljava/lang/String;)V";
        GuestMethod constructor = type.members().method(MethodInfo.CONSTRUCTOR, descriptor);
        if (constructor == null) {
            throw Throwables.create(
                    thread,
                    "java/lang/NoSuchMethodError",
                    type + ": method '" + GuestMethod.signature("", MethodInfo.CONSTRUCTOR, descriptor)
                            + "' not found");
        }
        if (messageAddress == 0) {
            Calls.invoke(thread, constructor, exception);
        } else {
            Calls.invoke(
                    thread, constructor, exception, GuestStrings.toGuest(thread, JniStrings.decode(messageAddress)));
        }
        env.pending = exception;
        return InvocationInterface.OK;
    }

    static long clear(JniEnv env) {
        env.pending = 0;
        return 0;
    }

    /** Prints the exception and clears it. */
    static long describe(JniEnv env) {
        long exception = env.thread.keep(env.pending);
        if (exception != 0) {
            clear(env);
            env.vm.printToGuestStream(Vm.STANDARD_ERROR, "Exception in thread \"" + env.thread.name() + "\" ");
            try {
                Calls.invokeVirtual(env.thread, exception, "printStackTrace", "()V");
            } catch (GuestException whilePrinting) {
                env.thread.takePendingException();
            }
        }
        return 0;
    }
}
