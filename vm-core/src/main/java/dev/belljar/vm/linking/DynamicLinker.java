package dev.belljar.vm.linking;

import dev.belljar.vm.classfile.BootstrapMethod;
import dev.belljar.vm.classfile.ConstantPool;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.heap.Boxes;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.KeepAlive;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.lang.invoke.MethodHandleInfo;
import java.util.ArrayList;
import java.util.List;

/** Links through the guest's {@code MethodHandleNatives}. Callers cache the results and the failures. */
public final class DynamicLinker {
    private DynamicLinker() {}

    /** A method type, method handle or dynamic constant, in slot form. A reference is rooted in the thread's locals. */
    public static long resolveConstant(GuestThread thread, GuestClass from, int poolIndex) {
        ConstantPool pool = from.classFile().pool();
        return switch (pool.tag(poolIndex)) {
            case ConstantPool.METHOD_TYPE -> methodType(thread, from, pool.methodTypeDescriptor(poolIndex));
            case ConstantPool.METHOD_HANDLE -> methodHandle(thread, from, poolIndex);
            default -> dynamicConstant(thread, from, poolIndex);
        };
    }

    public static LinkedCall linkCallSite(GuestThread thread, GuestClass from, int poolIndex) {
        ConstantPool pool = from.classFile().pool();
        BootstrapMethod bootstrap = from.classFile().bootstrapMethod(pool.bootstrapIndex(poolIndex));
        long appendixBox = GuestArrays.newObjects(thread, 0);
        long invoker = upcall(
                thread,
                "linkCallSite",
                from.mirror(),
                Resolver.resolveConstant(thread, from, bootstrap.methodHandleIndex()),
                GuestStrings.toGuest(thread, pool.memberName(poolIndex)),
                methodType(thread, from, pool.memberDescriptor(poolIndex)),
                staticArguments(thread, from, bootstrap),
                appendixBox);
        return linkedCall(thread, from, invoker, appendixBox);
    }

    /** Links a call of {@code invoke}, {@code invokeExact} or an access mode of a var handle. */
    public static LinkedCall linkPolymorphicCall(
            GuestThread thread, GuestClass from, int poolIndex, GuestMethod resolved) {
        long appendixBox = GuestArrays.newObjects(thread, 0);
        long invoker = upcall(
                thread,
                "linkMethod",
                from.mirror(),
                MethodHandleInfo.REF_invokeVirtual,
                resolved.owner().mirror(),
                thread.vm().strings().intern(thread, resolved.name()),
                methodType(thread, from, from.classFile().pool().memberDescriptor(poolIndex)),
                appendixBox);
        return linkedCall(thread, from, invoker, appendixBox);
    }

    private static LinkedCall linkedCall(
            GuestThread thread, GuestClass from, @Ref long invoker, @Ref long appendixBox) {
        GuestMethod target = ResolvedMethods.methodOf(thread, Fields.get(thread, invoker, "method"));
        thread.vm().initializer().initialize(thread, target.owner());
        if (!target.owner().isPermanent()) {
            KeepAlive.with(thread, from, target.owner().mirror());
        }
        long appendix = GuestArrays.getReference(appendixBox, 0);
        KeepAlive.with(thread, from, appendix);
        return new LinkedCall(target, appendix);
    }

    private static @Ref long methodType(GuestThread thread, GuestClass from, String descriptor) {
        List<GuestClass> parameters = new ArrayList<>();
        for (String parameter : Descriptors.parameterTypes(descriptor)) {
            parameters.add(accessibleType(thread, from, parameter));
        }
        GuestClass result = accessibleType(thread, from, Descriptors.returnType(descriptor));
        return upcall(thread, "findMethodHandleType", result.mirror(), Mirrors.toGuestArray(thread, parameters));
    }

    private static GuestClass accessibleType(GuestThread thread, GuestClass from, String descriptor) {
        return descriptor.length() == 1
                ? thread.vm().core().primitive(descriptor.charAt(0))
                : Resolver.accessibleClass(thread, from, Descriptors.classNameOf(descriptor));
    }

    private static @Ref long methodHandle(GuestThread thread, GuestClass from, int poolIndex) {
        ConstantPool pool = from.classFile().pool();
        int kind = pool.methodHandleKind(poolIndex);
        int member = pool.methodHandleMemberIndex(poolIndex);
        GuestClass referenced = Resolver.resolveReferencedClass(thread, from, member);
        String name = pool.memberName(member);
        String descriptor = pool.memberDescriptor(member);
        // Resolving the member here gives the errors of a bytecode, which the library would word as reflection's.
        long type;
        if (kind <= MethodHandleInfo.REF_putStatic) {
            Resolver.resolveField(thread, from, member);
            type = accessibleType(thread, from, descriptor).mirror();
        } else {
            Resolver.resolveMethod(thread, from, member);
            HandleResolver.method(thread, from, kind, referenced, name, descriptor);
            type = methodType(thread, from, descriptor);
        }
        return upcall(
                thread,
                "linkMethodHandleConstant",
                from.mirror(),
                kind,
                referenced.mirror(),
                thread.vm().strings().intern(thread, name),
                type);
    }

    private static long dynamicConstant(GuestThread thread, GuestClass from, int poolIndex) {
        ConstantPool pool = from.classFile().pool();
        BootstrapMethod bootstrap = from.classFile().bootstrapMethod(pool.bootstrapIndex(poolIndex));
        long handle = Resolver.resolveConstant(thread, from, bootstrap.methodHandleIndex());
        GuestClass type = accessibleType(thread, from, pool.memberDescriptor(poolIndex));
        long value = upcall(
                thread,
                "linkDynamicConstant",
                from.mirror(),
                handle,
                GuestStrings.toGuest(thread, pool.memberName(poolIndex)),
                type.mirror(),
                staticArguments(thread, from, bootstrap));
        return type.isPrimitive() ? Boxes.unbox(thread, value) : value;
    }

    /** Always an {@code Object[]} or null, so the library never asks for the arguments one by one. */
    private static @Ref long staticArguments(GuestThread thread, GuestClass from, BootstrapMethod bootstrap) {
        int[] indexes = bootstrap.argumentIndexes();
        long[] arguments = new long[indexes.length];
        long top = thread.top();
        try {
            // A constant can be its own argument. The frame makes that recursion end in the guest's StackOverflowError.
            if (thread.overflows(top)) {
                throw Throwables.stackOverflow(thread);
            }
            thread.setTop(thread.vm().sites().entry().enter(thread.env(), top));
            for (int i = 0; i < indexes.length; i++) {
                char kind = Descriptors.kindOf(from.classFile().pool().loadableDescriptor(indexes[i]));
                arguments[i] = Boxes.box(thread, kind, Resolver.resolveConstant(thread, from, indexes[i]));
            }
        } finally {
            thread.setTop(top);
        }
        return indexes.length == 0 ? 0 : GuestArrays.newObjects(thread, arguments);
    }

    private static @Ref long upcall(GuestThread thread, String name, long... arguments) {
        GuestClass natives = thread.vm().bootClass(thread, "java/lang/invoke/MethodHandleNatives");
        return Calls.invoke(thread, natives.members().methodsNamed(name).getFirst(), arguments);
    }
}
