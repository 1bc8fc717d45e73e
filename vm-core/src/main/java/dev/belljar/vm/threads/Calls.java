package dev.belljar.vm.threads;

import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.linking.Dispatch;
import dev.belljar.vm.linking.MethodLookup;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import java.util.Objects;

/**
 * Calls from the VM into the guest. Arguments and results are in slot form, the receiver first. A reference that comes
 * back is rooted in the thread's locals, and an exception leaves as {@link GuestException}.
 */
public final class Calls {
    private Calls() {}

    /** Runs exactly this method. Its class must be initialised or be being initialised. */
    public static long invoke(GuestThread thread, GuestMethod method, long... arguments) {
        long top = thread.top();
        if (thread.overflows(top)) {
            throw Throwables.stackOverflow(thread);
        }
        try {
            long sp = thread.vm().sites().entry().enter(thread.env(), top);
            for (int i = 0; i < arguments.length; i++) {
                Memory.putLong(sp + (long) i * Long.BYTES, arguments[i]);
            }
            long result = method.entry().callFromStack(thread.env(), sp);
            return switch (method.returnKind()) {
                case 'L' -> thread.keep(result);
                case 'J', 'D' -> result;
                case 'V' -> 0;
                default -> (int) result;
            };
        } catch (GuestException | GuestStop expected) {
            throw expected;
        } catch (RuntimeException | Error fault) {
            thread.faultFrames().at(fault);
            throw fault;
        } finally {
            thread.setTop(top);
        }
    }

    /** Calls a static method of a boot class. */
    public static long invokeStatic(
            GuestThread thread, String className, String name, String descriptor, long... arguments) {
        return invoke(thread, thread.vm().bootClass(thread, className).requireMethod(name, descriptor), arguments);
    }

    /** Calls a method that the receiver has from the JDK, or the override of it. */
    public static long invokeVirtual(
            GuestThread thread, @Ref long receiver, String name, String descriptor, long... arguments) {
        if (receiver == 0) {
            throw Throwables.nullPointer(thread);
        }
        GuestClass type = thread.vm().classes().of(receiver);
        GuestClass trusted = type;
        while (!trusted.loader().isTrusted()) {
            trusted = Objects.requireNonNull(trusted.superclass());
        }
        GuestMethod resolved = MethodLookup.find(trusted, name, descriptor);
        GuestMethod selected =
                Dispatch.select(thread, type, resolved != null ? resolved : type.requireMethod(name, descriptor));
        return invoke(thread, selected, withReceiver(receiver, arguments));
    }

    /** Makes an instance of a boot class. */
    public static @Ref long construct(GuestThread thread, String className, String descriptor, long... arguments) {
        GuestClass type = thread.vm().bootClass(thread, className);
        long object = thread.vm().heap().newInstance(thread, type);
        invoke(thread, type.requireMethod(MethodInfo.CONSTRUCTOR, descriptor), withReceiver(object, arguments));
        return object;
    }

    public static long[] withReceiver(@Ref long receiver, long... arguments) {
        long[] all = new long[1 + arguments.length];
        all[0] = receiver;
        System.arraycopy(arguments, 0, all, 1, arguments.length);
        return all;
    }
}
