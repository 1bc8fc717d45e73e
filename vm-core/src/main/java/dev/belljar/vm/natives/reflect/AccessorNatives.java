package dev.belljar.vm.natives.reflect;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.heap.Boxes;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.linking.Dispatch;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.List;

/** Reflective calls for when the library cannot use a method handle, as during start-up. */
@NativesOf({
    "jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor",
    "jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor"
})
final class AccessorNatives {
    private static final String ILLEGAL_ARGUMENT = "java/lang/IllegalArgumentException";

    private AccessorNatives() {}

    @Native
    static @Ref long invoke0(GuestThread thread, @Ref long reflected, @Ref long receiver, @Ref long boxedArguments) {
        GuestMethod method = ReflectedMembers.methodOf(thread, reflected);
        thread.vm().initializer().initialize(thread, method.owner());
        if (method.isStatic()) {
            return call(thread, method, 0, unbox(thread, method, boxedArguments));
        }
        if (receiver == 0) {
            throw Throwables.nullPointer(thread);
        }
        if (!method.owner().isInstance(receiver)) {
            throw Throwables.create(thread, ILLEGAL_ARGUMENT, "object is not an instance of declaring class");
        }
        return call(thread, method, receiver, unbox(thread, method, boxedArguments));
    }

    @Native
    static @Ref long newInstance0(GuestThread thread, @Ref long reflected, @Ref long boxedArguments) {
        GuestMethod constructor = ReflectedMembers.methodOf(thread, reflected);
        GuestClass type = constructor.owner();
        thread.vm().initializer().initialize(thread, type);
        if (type.is(AccessFlags.ABSTRACT)) {
            throw Throwables.create(thread, "java/lang/InstantiationException", type.javaName());
        }
        long[] arguments = unbox(thread, constructor, boxedArguments);
        long object = thread.vm().heap().newInstance(thread, type);
        call(thread, constructor, object, arguments);
        return object;
    }

    private static @Ref long call(GuestThread thread, GuestMethod method, @Ref long receiver, long[] arguments) {
        long result;
        try {
            if (method.isSignaturePolymorphic()) {
                throw Throwables.create(
                        thread,
                        "java/lang/UnsupportedOperationException",
                        method.owner().name().endsWith("VarHandle")
                                ? "VarHandle access mode methods cannot be invoked reflectively"
                                : "MethodHandle." + method.name() + " cannot be invoked reflectively");
            }
            GuestMethod target = method.isStatic() || method.isConstructor()
                    ? method
                    : Dispatch.select(thread, thread.vm().classes().of(receiver), method);
            result = Calls.invoke(
                    thread, target, method.isStatic() ? arguments : Calls.withReceiver(receiver, arguments));
        } catch (GuestException e) {
            throw Throwables.raise(
                    thread,
                    Calls.construct(
                            thread,
                            "java/lang/reflect/InvocationTargetException",
                            "(Ljava/lang/Throwable;)V",
                            thread.takePendingException()));
        }
        return Boxes.box(thread, method.returnKind(), result);
    }

    private static long[] unbox(GuestThread thread, GuestMethod method, @Ref long boxedArguments) {
        List<GuestClass> types = ReflectedMembers.parameterTypes(thread, method);
        long[] arguments = new long[boxedArguments == 0 ? 0 : GuestArrays.length(boxedArguments)];
        if (arguments.length != types.size()) {
            throw Throwables.create(thread, ILLEGAL_ARGUMENT, "wrong number of arguments");
        }
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = convert(thread, thread.keep(GuestArrays.getReference(boxedArguments, i)), types.get(i));
        }
        return arguments;
    }

    private static long convert(GuestThread thread, @Ref long argument, GuestClass type) {
        if (!type.isPrimitive()) {
            if (argument == 0 || type.isInstance(argument)) {
                return argument;
            }
        } else if (argument == 0) {
            throw Throwables.create(thread, ILLEGAL_ARGUMENT, null);
        } else {
            char kind = Boxes.wrappedKind(thread.vm().classes().of(argument));
            if (Boxes.widens(kind, type.kind())) {
                return Boxes.widen(kind, type.kind(), Boxes.unbox(thread, argument));
            }
        }
        throw Throwables.create(thread, ILLEGAL_ARGUMENT, "argument type mismatch");
    }
}
