package dev.belljar.vm.embedding;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.linking.Dispatch;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Ending;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Thrown;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Calls from the host into one guest. Any number of host threads may call at once. */
public final class GuestCalls {
    private final Vm vm;
    private final Handles handles = new Handles();
    private final CallThreads threads;
    private final Map<String, GuestClass> classes = new ConcurrentHashMap<>();
    private final Map<GuestClass, Map<String, Overloads>> staticMethods = new ConcurrentHashMap<>();
    private final Map<GuestClass, Map<String, Overloads>> instanceMethods = new ConcurrentHashMap<>();

    public GuestCalls(Vm vm) {
        this.vm = vm;
        threads = new CallThreads(vm);
        vm.heap().roots().register(handles);
    }

    Handles handles() {
        return handles;
    }

    /**
     * Calls a static method, or a constructor by the name {@code <init>}. The result is what it returned, a {@link Thrown},
     * or the {@link Ending.Cause} of a VM that has ended.
     *
     * @throws IllegalArgumentException if no method fits the arguments
     */
    public @Nullable Object callStatic(String className, String name, @Nullable Object[] arguments) {
        return threads.run(new Function<GuestThread, @Nullable Object>() {
            @Override
            public @Nullable Object apply(GuestThread thread) {
                GuestClass type = classNamed(thread, className);
                return name.equals(MethodInfo.CONSTRUCTOR)
                        ? construct(thread, type, arguments)
                        : invoke(thread, type, 0, name, arguments);
            }
        });
    }

    /** Like {@link #callStatic}, for a method of a guest object. */
    public @Nullable Object call(Handles.Handle receiver, String name, @Nullable Object[] arguments) {
        return threads.run(new Function<GuestThread, @Nullable Object>() {
            @Override
            public @Nullable Object apply(GuestThread thread) {
                long object = handles.objectOf(thread, receiver);
                return invoke(thread, vm.classes().of(object), object, name, arguments);
            }
        });
    }

    /** The VM has ended. */
    public void wakeCallers() {
        threads.wakeCallers();
    }

    private GuestClass classNamed(GuestThread thread, String name) {
        GuestClass type = classes.get(name);
        if (type == null) {
            long loader = Calls.invokeStatic(
                    thread, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
            type = Mirrors.classOf(
                    thread,
                    Calls.invokeStatic(
                            thread,
                            "java/lang/Class",
                            "forName",
                            "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;",
                            GuestStrings.toGuest(thread, name),
                            1,
                            loader));
            if (type.isPermanent() && type.isInitialized()) {
                classes.put(name, type);
            }
        }
        return type;
    }

    private @Nullable Object construct(GuestThread thread, GuestClass type, @Nullable Object[] arguments) {
        if (type.is(AccessFlags.ABSTRACT | AccessFlags.INTERFACE | AccessFlags.ENUM)) {
            throw new BadCallException(type + " is abstract or an enum, so it cannot be instantiated");
        }
        Values values = new Values(thread, handles);
        Overloads.Choice choice = overloads(type, MethodInfo.CONSTRUCTOR, false).choose(thread, values, arguments);
        long object = vm.heap().newInstance(thread, type);
        Calls.invoke(thread, choice.method(), slots(values, choice, object, arguments));
        return values.toHost('L', object);
    }

    private @Nullable Object invoke(
            GuestThread thread, GuestClass type, @Ref long receiver, String name, @Nullable Object[] arguments) {
        if (name.startsWith("<")) {
            throw new BadCallException(name + " is not the name of a method");
        }
        Values values = new Values(thread, handles);
        Overloads.Choice choice = overloads(type, name, receiver == 0).choose(thread, values, arguments);
        GuestMethod method = choice.method();
        if (receiver != 0 && method.owner() != type) {
            // Besides an interface's method, one that a bridge overrides can be chosen.
            method = Dispatch.select(thread, type, method);
        }
        return values.toHost(
                method.returnKind(), Calls.invoke(thread, method, slots(values, choice, receiver, arguments)));
    }

    private static long[] slots(
            Values values, Overloads.Choice choice, @Ref long receiver, @Nullable Object[] arguments) {
        String kinds = choice.method().argumentKinds();
        long[] slots = new long[kinds.length()];
        int next = 0;
        if (receiver != 0) {
            slots[next++] = receiver;
        }
        for (Object argument : arguments) {
            slots[next] = values.toGuest(argument, kinds.charAt(next));
            next++;
        }
        return slots;
    }

    /** The answer is kept until the class unloads. */
    private Overloads overloads(GuestClass type, String name, boolean isStatic) {
        Map<GuestClass, Map<String, Overloads>> table = isStatic ? staticMethods : instanceMethods;
        Map<String, Overloads> byName = table.get(type);
        if (byName == null) {
            byName = new ConcurrentHashMap<>();
            table.put(type, byName);
        }
        Overloads found = byName.get(name);
        if (found == null) {
            found = new Overloads(type, name, isStatic);
            byName.put(name, found);
        }
        return found;
    }

    /** Drops what is known of classes that unload. */
    public void forget(Set<GuestClass> unloaded) {
        staticMethods.keySet().removeAll(unloaded);
        instanceMethods.keySet().removeAll(unloaded);
    }
}
