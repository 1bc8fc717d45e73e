package dev.belljar.vm.natives.jni;

import dev.belljar.vm.gate.files.FileNames;
import dev.belljar.vm.gate.policy.JdkFiles;
import dev.belljar.vm.gate.policy.RealPaths;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.foreign.Callouts;
import dev.belljar.vm.natives.foreign.Downcall;
import dev.belljar.vm.natives.foreign.Libc;
import dev.belljar.vm.natives.foreign.Platform;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Loads and unloads shared libraries. The class library keeps track of which loader has which. */
public final class Libraries {
    static final String UNSATISFIED = "java/lang/UnsatisfiedLinkError";
    private static final int VERSION_WITHOUT_ON_LOAD = 0x10001;

    private Libraries() {}

    /** Opens a library, runs its {@code JNI_OnLoad}, and fills in the guest's {@code NativeLibraryImpl}. */
    public static void load(GuestThread thread, @Ref long library, String path) throws IOException {
        Callouts.requirePermission(thread, "load the native library " + path);
        String refusal = refusalOf(thread.vm(), path);
        long handle = refusal == null ? open(thread, path) : 0;
        if (handle == 0) {
            throw Throwables.create(
                    thread, UNSATISFIED, path + ": " + (refusal != null ? refusal : Libc.loaderError()));
        }
        try {
            Fields.setInt(thread, library, "jniVersion", initialize(thread, handle, path));
        } catch (GuestException failed) {
            close(thread, handle);
            throw failed;
        }
        Fields.setLong(thread, library, "handle", handle);
    }

    private static @Nullable String refusalOf(Vm vm, String path) throws IOException {
        if (!Platform.isSupported()) {
            return Platform.refusal();
        }
        if (!FileNames.isOnHost(vm.gate().names().locate(path))) {
            return "a library must be a file of the host";
        }
        if (Path.of(path).startsWith(RealPaths.resolve(JdkFiles.home().resolve("lib"), true))) {
            return "Belljar cannot load this library of the JDK, which is linked to the host's VM";
        }
        return null;
    }

    private static int initialize(GuestThread thread, long handle, String path) {
        JniEnv env = JniEnv.of(thread);
        long onLoad = find(thread, handle, "JNI_OnLoad");
        int version = onLoad == 0 ? VERSION_WITHOUT_ON_LOAD : callHook(env, onLoad);
        if (!InvocationInterface.isSupported(version)) {
            throw Throwables.create(
                    thread,
                    UNSATISFIED,
                    "unsupported JNI version 0x"
                            + HexFormat.of().withUpperCase().toHexDigits(version) + " required by " + path);
        }
        return version;
    }

    /** Runs the library's {@code JNI_OnUnload}, and closes it. */
    public static void unload(GuestThread thread, long handle) {
        long onUnload = find(thread, handle, "JNI_OnUnload");
        try {
            if (onUnload != 0) {
                callHook(JniEnv.of(thread), onUnload);
            }
        } finally {
            close(thread, handle);
        }
    }

    private static int callHook(JniEnv env, long function) {
        int outerPushed = env.beginCall();
        long outerFrame = env.locals.pushFrame();
        try {
            env.thread.enterBlocked();
            long result = Downcall.plain(function, env.runtime.javaVm(), 0, 0, 0, 0, 0);
            env.thread.leaveBlocked();
            env.throwPending();
            return (int) result;
        } finally {
            env.endCall(outerPushed, outerFrame);
        }
    }

    /** Opens a library for a {@code SymbolLookup}, with no JNI. Returns its handle, or 0. */
    public static long loadRaw(GuestThread thread, String name) {
        Callouts.requirePermission(thread, "load the native library " + name);
        if (!Platform.isSupported()) {
            throw Throwables.create(thread, "java/lang/UnsupportedOperationException", Platform.refusal());
        }
        return open(thread, name);
    }

    /** The dynamic loader has one lock, and runs a library's constructors under it, so each call of it may take long. */
    private static long open(GuestThread thread, String name) {
        thread.enterBlocked();
        long handle = Libc.open(name);
        thread.leaveBlocked();
        return handle;
    }

    public static long find(GuestThread thread, long handle, String symbol) {
        thread.enterBlocked();
        long address = Libc.symbol(handle, symbol);
        thread.leaveBlocked();
        return address;
    }

    public static void close(GuestThread thread, long handle) {
        thread.enterBlocked();
        Libc.close(handle);
        thread.leaveBlocked();
    }

    /** Looks in the libraries that a linker offers by default. */
    public static long findInSystem(GuestThread thread, String symbol) {
        Callouts.requirePermission(thread, "look up the native symbol " + symbol);
        thread.enterBlocked();
        long address = Libc.find(symbol);
        thread.leaveBlocked();
        return address;
    }

    /** The method's function in the libraries of its class's loader, or 0. */
    static long findFunction(GuestThread thread, GuestMethod method) {
        GuestClass owner = method.owner();
        for (String symbol : Mangling.symbolsOf(owner.name(), method.name(), method.descriptor())) {
            long function = Calls.invokeStatic(
                    thread,
                    "java/lang/ClassLoader",
                    "findNative",
                    "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)J",
                    owner.loader().object(),
                    owner.mirror(),
                    GuestStrings.toGuest(thread, symbol),
                    GuestStrings.toGuest(thread, method.name()));
            if (function != 0) {
                return function;
            }
        }
        return 0;
    }
}
