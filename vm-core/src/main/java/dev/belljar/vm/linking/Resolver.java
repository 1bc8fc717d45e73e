package dev.belljar.vm.linking;

import dev.belljar.vm.classfile.ConstantPool;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.heap.KeepAlive;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import org.jspecify.annotations.Nullable;

/** Resolves the symbolic references of a class's constant pool (JVMS 5.4.3). Everything here may run guest code. */
public final class Resolver {
    static final String INCOMPATIBLE = "java/lang/IncompatibleClassChangeError";

    private Resolver() {}

    public static GuestClass resolveClass(GuestThread thread, GuestClass from, int index) {
        return (GuestClass) resolve(thread, from, index);
    }

    public static GuestField resolveField(GuestThread thread, GuestClass from, int index) {
        return (GuestField) resolve(thread, from, index);
    }

    public static GuestMethod resolveMethod(GuestThread thread, GuestClass from, int index) {
        return (GuestMethod) resolve(thread, from, index);
    }

    /** The class through which a field or method entry names its member. */
    public static GuestClass resolveReferencedClass(GuestThread thread, GuestClass from, int memberIndex) {
        return resolveClass(thread, from, from.classFile().pool().memberClassIndex(memberIndex));
    }

    /** The value of a loadable constant, in slot form. A reference lives as long as the class. */
    public static long resolveConstant(GuestThread thread, GuestClass from, int index) {
        ConstantPool pool = from.classFile().pool();
        return switch (pool.tag(index)) {
            case ConstantPool.INTEGER, ConstantPool.FLOAT -> pool.intBits(index);
            case ConstantPool.LONG, ConstantPool.DOUBLE -> pool.longBits(index);
            case ConstantPool.CLASS -> resolveClass(thread, from, index).mirror();
            default -> (Long) resolve(thread, from, index);
        };
    }

    private static Object resolve(GuestThread thread, GuestClass from, int index) {
        Object result = from.resolvedConstant(index);
        if (result == null) {
            try {
                result = resolveAnew(thread, from, index);
            } catch (GuestException e) {
                result = FailedResolution.ofPending(thread, from);
            }
            result = from.recordConstant(index, result);
        }
        if (result instanceof FailedResolution failure) {
            throw failure.raise(thread);
        }
        return result;
    }

    private static Object resolveAnew(GuestThread thread, GuestClass from, int index) {
        ConstantPool pool = from.classFile().pool();
        int tag = pool.tag(index);
        return switch (tag) {
            case ConstantPool.CLASS -> accessibleClass(thread, from, pool.className(index));
            case ConstantPool.FIELD_REF ->
                field(
                        thread,
                        from,
                        resolveReferencedClass(thread, from, index),
                        pool.memberName(index),
                        pool.memberDescriptor(index));
            case ConstantPool.METHOD_REF, ConstantPool.INTERFACE_METHOD_REF ->
                method(
                        thread,
                        from,
                        resolveReferencedClass(thread, from, index),
                        pool.memberName(index),
                        pool.memberDescriptor(index),
                        tag == ConstantPool.INTERFACE_METHOD_REF);
            default -> {
                long value = tag == ConstantPool.STRING
                        ? thread.vm().strings().intern(thread, pool.string(index))
                        : DynamicLinker.resolveConstant(thread, from, index);
                if (Descriptors.kindOf(pool.loadableDescriptor(index)) == 'L') {
                    KeepAlive.with(thread, from, value);
                }
                yield value;
            }
        };
    }

    public static GuestClass accessibleClass(GuestThread thread, GuestClass from, String name) {
        GuestClass type = thread.vm().loading().load(thread, from.loader(), name);
        if (!AccessControl.canAccess(from, type)) {
            throw AccessControl.classDenied(thread, from, type);
        }
        return type;
    }

    /** JVMS 5.4.3.2. With no class to resolve from, access is not checked. */
    public static GuestField field(
            GuestThread thread, @Nullable GuestClass from, GuestClass referenced, String name, String descriptor) {
        GuestField field = MethodLookup.findField(referenced, name, descriptor);
        if (field == null) {
            throw Throwables.create(
                    thread,
                    "java/lang/NoSuchFieldError",
                    "Class " + referenced + " does not have member field '" + Descriptors.sourceName(descriptor) + " "
                            + name + "'");
        }
        if (from != null) {
            if (!AccessControl.canAccessMember(thread, from, referenced, field.owner(), field.accessFlags())) {
                throw AccessControl.memberDenied(thread, from, field.owner(), field.accessFlags(), "field " + field);
            }
            constrain(thread, descriptor, from, field.owner(), field);
        }
        return field;
    }

    /** JVMS 5.4.3.3 and 5.4.3.4. With no class to resolve from, access is not checked. */
    public static GuestMethod method(
            GuestThread thread,
            @Nullable GuestClass from,
            GuestClass referenced,
            String name,
            String descriptor,
            boolean expectInterface) {
        if (referenced.isInterface() != expectInterface) {
            throw Throwables.create(
                    thread,
                    INCOMPATIBLE,
                    expectInterface
                            ? "Found class " + referenced + ", but interface was expected"
                            : "Found interface " + referenced + ", but class was expected");
        }
        GuestMethod method = MethodLookup.find(referenced, name, descriptor);
        if (method == null || (method.isConstructor() && method.owner() != referenced)) {
            throw Throwables.create(
                    thread,
                    "java/lang/NoSuchMethodError",
                    "'" + GuestMethod.signature(referenced.javaName(), name, descriptor) + "'");
        }
        if (from != null) {
            boolean arrayClone = referenced.isArray() && name.equals("clone");
            if (!arrayClone
                    && !AccessControl.canAccessMember(thread, from, referenced, method.owner(), method.accessFlags())) {
                throw AccessControl.memberDenied(
                        thread, from, method.owner(), method.accessFlags(), "method '" + method.signature() + "'");
            }
            constrain(thread, method.descriptor(), from, method.owner(), method);
        }
        return method;
    }

    /** Makes the loaders of two classes agree on the types in a member's descriptor. */
    public static void constrain(
            GuestThread thread, String descriptor, GuestClass one, GuestClass other, Object member) {
        String disputed = thread.vm().loading().constraints().impose(descriptor, one.loader(), other.loader());
        if (disputed != null) {
            throw Throwables.create(
                    thread,
                    "java/lang/LinkageError",
                    "loader constraint violation: when linking " + member + ", the class loader " + one.loader()
                            + " of " + one + " and the class loader " + other.loader() + " of " + other
                            + " have different Class objects for the type " + disputed.replace('/', '.')
                            + " used in the signature");
        }
    }
}
