package dev.belljar.vm.natives.jni;

import dev.belljar.gc.Liveness;
import dev.belljar.gc.RootVisitor;
import dev.belljar.vm.code.Code;
import dev.belljar.vm.heap.RootSource;
import dev.belljar.vm.loading.ClassUnloading;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import java.lang.foreign.Arena;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One VM's side of JNI. It is made when the guest first loads a library. */
public final class JniRuntime implements RootSource, AutoCloseable {
    private final Vm vm;
    private final HandleTable globals = new HandleTable(HandleTable.GLOBAL, newStamp());
    private final HandleTable weaks = new HandleTable(HandleTable.WEAK, newStamp());
    private final MemberIds ids = new MemberIds(newStamp());
    private final ConcurrentHashMap<GuestMethod, JniCode> nativeMethods = new ConcurrentHashMap<>();
    private final Arena arena = Arena.ofShared();
    private final long functionTable;
    private final InvocationInterface javaVm;

    private JniRuntime(Vm vm) {
        this.vm = vm;
        functionTable = FunctionEntry.newTable(vm, arena);
        javaVm = new InvocationInterface(vm);
    }

    public static JniRuntime start(Vm vm) {
        JniRuntime runtime = new JniRuntime(vm);
        vm.heap().roots().register(runtime);
        return runtime;
    }

    /** Null unless the method is registered or a library of its class's loader has it. */
    public @Nullable Code bind(GuestThread thread, GuestMethod method) {
        JniCode code = codeOf(method);
        return code.link(thread) == 0 ? null : code;
    }

    JniCode codeOf(GuestMethod method) {
        return nativeMethods.computeIfAbsent(method, JniCode::new);
    }

    static int newStamp() {
        return ThreadLocalRandom.current().nextInt();
    }

    long functionTable() {
        return functionTable;
    }

    /** The {@code JavaVM*}. */
    long javaVm() {
        return javaVm.address();
    }

    MemberIds ids() {
        return ids;
    }

    /** The table of global or of weak references, whose lock guards changes to it. */
    HandleTable table(int kind) {
        return kind == HandleTable.WEAK ? weaks : globals;
    }

    /** What a handle stands for that is neither null nor a live local one. */
    @Ref
    long globalObject(long handle) {
        HandleTable table = table(HandleTable.kindOf(handle));
        if (!table.contains(handle)) {
            throw JniReferences.stale(handle);
        }
        return table.get(handle);
    }

    @Override
    public void visitRoots(RootVisitor visitor, boolean full) {
        globals.visit(visitor);
    }

    @Override
    public void sweep(Liveness liveness, boolean full) {
        weaks.clearDead(liveness);
        if (full) {
            ids.forgetUnloaded(liveness);
            nativeMethods.entrySet().removeIf(entry -> {
                boolean dies = ClassUnloading.dies(entry.getKey().owner(), liveness);
                if (dies) {
                    vm.sites().remove(entry.getValue().site());
                }
                return dies;
            });
        }
    }

    /** Says that the process is about to end. */
    public void prepareForExit() {
        javaVm.refuseWithoutHost();
    }

    /** Libraries stay loaded, since threads of theirs may still run. */
    @Override
    public synchronized void close() {
        javaVm.refuseWithoutHost();
        if (arena.scope().isAlive()) {
            arena.close();
        }
    }
}
