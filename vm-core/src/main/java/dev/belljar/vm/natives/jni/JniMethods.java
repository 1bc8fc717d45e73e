package dev.belljar.vm.natives.jni;

import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.linking.Dispatch;
import dev.belljar.vm.linking.MethodLookup;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.reflect.ReflectedMembers;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.Throwables;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JNI functions that find and call methods. As the specification says, they make no access checks. */
final class JniMethods {
    private static final String TYPE = "\\[*+(?:[ZBCSIJFD]|L[^;]++;)";
    private static final Pattern DESCRIPTOR = Pattern.compile("\\((?:" + TYPE + ")*+\\)(?:V|" + TYPE + ")");

    private JniMethods() {}

    static boolean isDescriptor(String text) {
        return DESCRIPTOR.matcher(text).matches();
    }

    /** Constructors are not inherited. */
    static @Nullable GuestMethod lookUp(GuestClass type, String name, String descriptor) {
        if (type.isPrimitive() || !isDescriptor(descriptor)) {
            return null;
        }
        return name.startsWith("<")
                ? type.members().method(name, descriptor)
                : MethodLookup.find(type, name, descriptor);
    }

    static long find(JniEnv env, long handle, long nameAddress, long descriptorAddress, boolean isStatic) {
        GuestClass type = env.type(handle);
        String name = nameAddress == 0 ? MethodInfo.CONSTRUCTOR : JniStrings.decode(nameAddress);
        String descriptor = JniStrings.decode(descriptorAddress);
        env.vm.initializer().initialize(env.thread, type);
        GuestMethod method = lookUp(type, name, descriptor);
        if (method == null || method.isStatic() != isStatic) {
            throw Throwables.create(
                    env.thread,
                    "java/lang/NoSuchMethodError",
                    (isStatic ? "static " : "") + type.descriptor() + "." + name + descriptor);
        }
        return env.runtime.ids().idOf(method);
    }

    static long fromReflected(JniEnv env, long handle) {
        long executable = env.instance(handle, env.vm.bootClass(env.thread, "java/lang/reflect/Executable"));
        GuestMethod method = ReflectedMembers.methodOf(env.thread, executable);
        env.vm.initializer().initialize(env.thread, method.owner());
        return env.runtime.ids().idOf(method);
    }

    static long toReflected(JniEnv env, long id) {
        GuestMethod method = env.runtime.ids().method(id);
        GuestClass owner = method.owner();
        return env.local(ReflectedMembers.newExecutable(
                env.thread, owner, owner.members().methods().indexOf(method)));
    }

    static long construct(JniEnv env, long handle, long id, CallArguments arguments) {
        GuestMethod constructor = method(env, 'V', id, false);
        long object = JniObjects.allocate(env, env.type(handle));
        env.requireInstance(object, constructor.owner());
        Calls.invoke(env.thread, constructor, arguments.read(env, constructor, object));
        return env.local(object);
    }

    static long call(JniEnv env, char kind, long handle, long id, boolean virtual, CallArguments arguments) {
        GuestMethod method = method(env, kind, id, false);
        long receiver = env.object(handle);
        if (receiver == 0) {
            throw Throwables.nullPointer(env.thread);
        }
        env.requireInstance(receiver, method.owner());
        if (virtual && !method.cannotBeOverridden() && !method.isConstructor()) {
            method = Dispatch.select(env.thread, env.vm.classes().of(receiver), method);
        } else if (method.isAbstract()) {
            throw Throwables.create(env.thread, "java/lang/AbstractMethodError", "'" + method.signature() + "'");
        }
        return invoke(env, kind, method, arguments.read(env, method, receiver));
    }

    static long callStatic(JniEnv env, char kind, long id, CallArguments arguments) {
        GuestMethod method = method(env, kind, id, true);
        env.vm.initializer().initialize(env.thread, method.owner());
        return invoke(env, kind, method, arguments.read(env, method, 0));
    }

    /** Libraries often ignore a result by calling the wrong function, which does no harm. */
    private static GuestMethod method(JniEnv env, char kind, long id, boolean isStatic) {
        GuestMethod method = env.runtime.ids().method(id);
        if (method.isStatic() != isStatic) {
            throw new Misuse(method + (isStatic ? " is not static" : " is static"));
        }
        if (env.checks()
                && kind != 'V'
                && method.returnKind() != 'V'
                && kind != method.returnKind()
                && (kind == 'L' || method.returnKind() == 'L')) {
            throw new Misuse(method + " returns another type");
        }
        return method;
    }

    private static long invoke(JniEnv env, char kind, GuestMethod method, long[] arguments) {
        long result = Calls.invoke(env.thread, method, arguments);
        if (kind != 'L') {
            return result;
        }
        return method.returnKind() == 'L' ? env.local(result) : 0;
    }
}
