package dev.belljar.vm.linking;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.ClassFileException;
import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.KeepAlive;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import dev.belljar.vm.verifier.TypeHierarchy;
import dev.belljar.vm.verifier.Verifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Links and initialises classes (JVMS 5.4.1 and 5.5). Everything here may run guest code. */
public final class ClassInitializer {
    private final Vm vm;
    private final Map<GuestClass, GuestThread> initializingThreads = new HashMap<>();
    private final List<GuestThread> waiting = new ArrayList<>();
    /** For each class that failed, the cause that later attempts report. The class keeps it alive. */
    private final Map<GuestClass, Long> failures = new ConcurrentHashMap<>();

    public ClassInitializer(Vm vm) {
        this.vm = vm;
    }

    /** Threads may race to verify a class, and they reach the same verdict. */
    public void link(GuestThread thread, GuestClass type) {
        if (type.state() != GuestClass.State.LOADED) {
            return;
        }
        GuestClass superclass = type.superclass();
        if (superclass != null) {
            link(thread, superclass);
        }
        for (GuestClass implemented : type.interfaces()) {
            link(thread, implemented);
        }
        if (!type.loader().isBoot()) {
            verify(thread, type);
        }
        synchronized (this) {
            if (type.state() == GuestClass.State.LOADED) {
                type.setState(GuestClass.State.LINKED);
            }
        }
    }

    public void verify(GuestThread thread, GuestClass type) {
        TypeHierarchy hierarchy = new TypeHierarchy() {
            @Override
            public LoadedClass load(String name) {
                return name.equals(type.name()) ? type : vm.loading().load(thread, type.loader(), name);
            }
        };
        try {
            if (type.isHidden()) {
                Verifier.verifyHidden(type, hierarchy);
            } else {
                Verifier.verify(type.classFile(), hierarchy);
            }
        } catch (ClassFileException e) {
            throw Throwables.create(thread, e.errorClass(), e.getMessage());
        }
    }

    /** On return the class is initialised, or this very thread is initialising it. */
    public void initialize(GuestThread thread, GuestClass type) {
        if (type.isInitialized()) {
            return;
        }
        link(thread, type);
        if (!claim(thread, type)) {
            if (type.state() == GuestClass.State.FAILED) {
                throw Throwables.create(
                        thread,
                        "java/lang/NoClassDefFoundError",
                        "Could not initialize class " + type,
                        failures.getOrDefault(type, 0L));
            }
            return;
        }
        GuestClass.State outcome = GuestClass.State.FAILED;
        int mark = thread.markLocals();
        try {
            setConstantFields(thread, type);
            initializeSupertypes(thread, type);
            runInitializer(thread, type);
            outcome = GuestClass.State.INITIALIZED;
        } finally {
            finish(type, outcome);
            thread.releaseLocals(mark);
        }
    }

    /** Waits out any other thread's attempt. Returns whether it falls to this thread to initialise the class. */
    private boolean claim(GuestThread thread, GuestClass type) {
        while (true) {
            synchronized (this) {
                if (type.state() == GuestClass.State.LINKED) {
                    type.setState(GuestClass.State.INITIALIZING);
                    initializingThreads.put(type, thread);
                    return true;
                }
                if (type.state() != GuestClass.State.INITIALIZING || initializingThreads.get(type) == thread) {
                    return false;
                }
                waiting.add(thread);
            }
            thread.block(0);
        }
    }

    private synchronized void finish(GuestClass type, GuestClass.State outcome) {
        type.setState(outcome);
        initializingThreads.remove(type);
        for (int i = 0; i < waiting.size(); i++) {
            waiting.get(i).wake();
        }
        waiting.clear();
    }

    private static void setConstantFields(GuestThread thread, GuestClass type) {
        for (GuestField field : type.members().fields()) {
            int index = field.info().constantValueIndex();
            if (index != 0) {
                field.set(thread, field.staticBase(), Resolver.resolveConstant(thread, type, index));
            }
        }
    }

    private void initializeSupertypes(GuestThread thread, GuestClass type) {
        GuestClass superclass = type.superclass();
        if (superclass == null || type.isInterface()) {
            return;
        }
        try {
            initialize(thread, superclass);
            initializeInterfacesWithBodies(thread, type, new HashSet<>());
        } catch (GuestException e) {
            throw Throwables.raise(thread, recordFailure(thread, type));
        }
    }

    /** The paths to an interface can double with each level, so each is visited once. */
    private void initializeInterfacesWithBodies(GuestThread thread, GuestClass type, Set<GuestClass> visited) {
        for (GuestClass implemented : type.interfaces()) {
            if (visited.add(implemented)) {
                initializeInterfacesWithBodies(thread, implemented, visited);
                if (!implemented.isInitialized() && declaresInstanceBody(implemented)) {
                    initialize(thread, implemented);
                }
            }
        }
    }

    private static boolean declaresInstanceBody(GuestClass type) {
        for (GuestMethod method : type.members().methods()) {
            if (!method.is(AccessFlags.ABSTRACT | AccessFlags.STATIC)) {
                return true;
            }
        }
        return false;
    }

    private void runInitializer(GuestThread thread, GuestClass type) {
        GuestMethod initializer = type.members().method(MethodInfo.CLASS_INITIALIZER, "()V");
        if (initializer == null) {
            return;
        }
        try {
            Calls.invoke(thread, initializer);
        } catch (GuestException e) {
            boolean isError = Throwables.isPending(thread, "java/lang/Error");
            long thrown = recordFailure(thread, type);
            throw Throwables.raise(
                    thread,
                    isError
                            ? thrown
                            : Calls.construct(
                                    thread,
                                    "java/lang/ExceptionInInitializerError",
                                    "(Ljava/lang/Throwable;)V",
                                    thrown));
        }
    }

    /** Takes the pending exception, and keeps a description of it that holds on to nothing else. */
    private @Ref long recordFailure(GuestThread thread, GuestClass type) {
        long thrown = thread.takePendingException();
        String detail = GuestStrings.toHostOrNull(thread, Fields.get(thread, thrown, "detailMessage"));
        String message = "Exception " + vm.classes().of(thrown) + (detail == null ? "" : ": " + detail)
                + " [in thread \"" + thread.name() + "\"]";
        try {
            long cause = Calls.construct(
                    thread,
                    "java/lang/ExceptionInInitializerError",
                    "(Ljava/lang/String;)V",
                    GuestStrings.toGuest(thread, message));
            Fields.set(thread, cause, "backtrace", Fields.get(thread, thrown, "backtrace"));
            Fields.set(thread, cause, "depth", Fields.get(thread, thrown, "depth"));
            KeepAlive.with(thread, type, cause);
            failures.put(type, cause);
        } catch (GuestException outOfStackOrMemory) {
            thread.takePendingException();
        }
        return thrown;
    }

    public void forget(Set<GuestClass> unloaded) {
        failures.keySet().removeAll(unloaded);
    }
}
