package dev.belljar.vm.natives.jni;

import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.loading.ClassLoading;
import dev.belljar.vm.loading.Definition;
import dev.belljar.vm.loading.GuestLoader;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.foreign.Libc;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.Frames;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.Objects;

/** The JNI functions on classes. */
final class JniClasses {
    private static final String LIBRARIES = "jdk/internal/loader/NativeLibraries";
    /** A {@code JNINativeMethod} is a name, a descriptor and a function. */
    private static final int NATIVE_METHOD_BYTES = 3 * Long.BYTES;

    private JniClasses() {}

    static long define(JniEnv env, long name, long loader, long bytes, int length) {
        if (length < 0) {
            throw new Misuse("the length is negative");
        }
        ClassLoading loading = env.vm.loading();
        long loaderObject = env.object(loader);
        if (loaderObject != 0) {
            env.requireInstance(loaderObject, env.vm.bootClass(env.thread, "java/lang/ClassLoader"));
        }
        Definition definition = new Definition(
                loading.loaders().of(env.thread, loaderObject),
                JniStrings.decodeOrNull(name),
                Libc.bytesAt(bytes, length),
                0,
                "JNI",
                null);
        return env.local(loading.define(env.thread, definition).mirror());
    }

    static long find(JniEnv env, long nameAddress) {
        String name = JniStrings.decodeOrNull(nameAddress);
        // HotSpot also takes a descriptor, and libraries rely on it.
        String className = name != null && name.startsWith("L") && name.endsWith(";")
                ? name.substring(1, name.length() - 1)
                : name;
        if (className == null || !Descriptors.isValidClassName(className)) {
            throw Throwables.create(
                    env.thread, "java/lang/NoClassDefFoundError", name == null ? "No class name given" : name);
        }
        GuestClass type = env.vm.loading().load(env.thread, callersLoader(env), className);
        long handle = env.local(type.mirror());
        env.vm.initializer().initialize(env.thread, type);
        return handle;
    }

    /** That of the running native method, or of the class that is loading the library; else the system's. */
    private static GuestLoader callersLoader(JniEnv env) {
        GuestThread thread = env.thread;
        Frames frames = new Frames(thread);
        if (!frames.next()) {
            return env.vm
                    .loading()
                    .loaders()
                    .of(
                            thread,
                            Calls.invokeStatic(
                                    thread,
                                    "java/lang/ClassLoader",
                                    "getSystemClassLoader",
                                    "()Ljava/lang/ClassLoader;"));
        }
        GuestClass caller = frames.method().owner();
        if (caller.loader().isBoot() && caller.name().equals(LIBRARIES)) {
            GuestClass loading = Mirrors.classOfOrNull(
                    thread, Calls.invokeStatic(thread, LIBRARIES, "getFromClass", "()Ljava/lang/Class;"));
            return Objects.requireNonNullElse(loading, caller).loader();
        }
        return caller.loader();
    }

    static long superclass(JniEnv env, long handle) {
        GuestClass type = env.type(handle);
        return type.isInterface() ? 0 : env.local(Mirrors.mirrorOrNull(type.superclass()));
    }

    static long module(JniEnv env, long handle) {
        long mirror = env.object(handle);
        if (mirror == 0) {
            throw Throwables.create(env.thread, "java/lang/NullPointerException", "class is null");
        }
        if (!env.vm.core().mirrorClass().isInstance(mirror)) {
            throw Throwables.create(env.thread, "java/lang/IllegalArgumentException", "Invalid class");
        }
        return env.local(Fields.get(env.thread, mirror, "module"));
    }

    static int registerNatives(JniEnv env, long handle, long entries, int count) {
        GuestClass type = env.type(handle);
        for (int i = 0; i < count; i++) {
            long entry = entries + (long) i * NATIVE_METHOD_BYTES;
            GuestMethod method = nativeMethod(
                    env,
                    type,
                    JniStrings.decode(Memory.getLong(entry)),
                    JniStrings.decode(Memory.getLong(entry + Long.BYTES)));
            env.runtime.codeOf(method).register(Memory.getLong(entry + 2 * Long.BYTES));
        }
        return InvocationInterface.OK;
    }

    private static GuestMethod nativeMethod(JniEnv env, GuestClass type, String name, String descriptor) {
        GuestMethod method = JniMethods.lookUp(type, name, descriptor);
        if (method == null || !method.isNative()) {
            String problem = method == null ? "name or signature does not match" : "is not declared as native";
            String described = JniMethods.isDescriptor(descriptor)
                    ? "'" + GuestMethod.signature(type.javaName(), name, descriptor) + "'"
                    : type + "." + name + descriptor;
            throw Throwables.create(env.thread, "java/lang/NoSuchMethodError", "Method " + described + " " + problem);
        }
        return method;
    }

    static int unregisterNatives(JniEnv env, long handle) {
        for (GuestMethod method : env.type(handle).members().methods()) {
            if (method.isNative()) {
                env.runtime.codeOf(method).register(0);
            }
        }
        return InvocationInterface.OK;
    }
}
