package dev.belljar.vm.natives.jni;

import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.foreign.ForeignRuntime;
import dev.belljar.vm.natives.foreign.Libc;
import dev.belljar.vm.natives.foreign.NativeThreads;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import java.util.Set;

/** The {@code JavaVM} and its functions. Its few bytes are never freed, as a library may keep the pointer for good. */
final class InvocationInterface {
    static final int OK = 0;
    static final int ERROR = -1;
    static final int LATEST_VERSION = 0x180000;
    private static final int DETACHED = -2;
    private static final int WRONG_VERSION = -3;
    private static final Set<Integer> VERSIONS = Set.of(
            0x10001,
            0x10002,
            0x10004,
            0x10006,
            0x10008,
            0x90000,
            0xA0000,
            0x130000,
            0x140000,
            0x150000,
            LATEST_VERSION);

    private static final int DESTROY = 3;
    private static final int ATTACH = 4;
    private static final int GET_ENV = 6;
    private static final int ATTACH_AS_DAEMON = 7;
    /** The members of {@code JavaVMAttachArgs} after its version. */
    private static final int NAME_OFFSET = 8;

    private static final int GROUP_OFFSET = 16;

    private final Vm vm;
    private final NativeThreads threads;
    /** The table of functions, whose first reserved entry serves as the {@code JavaVM} that points to it. */
    private final long table = Memory.allocateZeroed((ATTACH_AS_DAEMON + 1L) * Long.BYTES);

    InvocationInterface(Vm vm) {
        ForeignRuntime foreign = vm.foreign();
        this.vm = vm;
        this.threads = foreign.threads();
        Memory.putLong(table, table);
        // The launcher or the embedder made the VM, and it is theirs to destroy.
        set(DESTROY, foreign.lastingFunction(_ -> ERROR));
        set(ATTACH, foreign.lastingFunction(words -> attach(words[1], words[2], false)));
        set(NativeThreads.DETACH_FUNCTION, foreign.lastingFunction(_ -> detach()));
        set(GET_ENV, foreign.lastingFunction(words -> getEnv(words[1], (int) words[2])));
        set(ATTACH_AS_DAEMON, foreign.lastingFunction(words -> attach(words[1], words[2], true)));
    }

    static boolean isSupported(int version) {
        return VERSIONS.contains(version);
    }

    long address() {
        return table;
    }

    private void set(int index, long function) {
        Memory.putLong(table + (long) index * Long.BYTES, function);
    }

    /**
     * Makes every function fail from now on. A library's destructors may call them while the process exits, when the host
     * can run no upcall, so each becomes a harmless function of C that returns -1 for an address.
     */
    void refuseWithoutHost() {
        long refusal = Libc.find("sched_get_priority_max");
        for (int index = DESTROY; index <= ATTACH_AS_DAEMON; index++) {
            set(index, refusal);
        }
    }

    private int getEnv(long result, int version) {
        GuestThread thread = threads.current();
        if (thread == null || !isSupported(version)) {
            Memory.putLong(result, 0);
            return thread == null ? DETACHED : WRONG_VERSION;
        }
        Memory.putLong(result, JniEnv.of(thread).address());
        return OK;
    }

    private int attach(long result, long options, boolean daemon) {
        GuestThread thread = threads.current();
        if (thread == null) {
            boolean hasOptions = options != 0 && isSupported(Memory.getInt(options));
            long name = hasOptions ? Memory.getLong(options + NAME_OFFSET) : 0;
            long group = hasOptions ? Memory.getLong(options + GROUP_OFFSET) : 0;
            thread = threads.attach(() -> groupOf(group), JniStrings.decodeOrNull(name), daemon);
        }
        Memory.putLong(result, thread == null ? 0 : JniEnv.of(thread).address());
        return thread == null ? ERROR : OK;
    }

    private @Ref long groupOf(long handle) {
        GuestThread thread = GuestThread.current();
        try {
            return handle == 0 ? 0 : JniEnv.of(thread).instance(handle, vm.bootClass(thread, "java/lang/ThreadGroup"));
        } catch (Misuse misuse) {
            throw misuse.in("AttachCurrentThread");
        }
    }

    private int detach() {
        GuestThread thread = threads.current();
        return threads.detach(thread == null ? 0 : JniEnv.of(thread).pending) ? OK : ERROR;
    }
}
