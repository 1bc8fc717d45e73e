package dev.belljar.vm.guards;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.gate.policy.Access;
import dev.belljar.vm.gate.policy.AccessPolicy;
import dev.belljar.vm.gate.policy.DeniedException;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.NativeFailures;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Frames;
import dev.belljar.vm.threads.GuestThread;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries out each {@link Guard} of one sandboxed VM, on the thread that has reached it. */
public final class Guards {
    private static final String UNSUPPORTED_MODULE = "jdk.unsupported";
    private static final Set<String> PROPERTY_READERS = Set.of("getInteger", "getLong", "getBoolean");

    private final AccessPolicy policy;
    private final @Nullable Domains domains;
    private final boolean watchesUnsafe;
    private final Guard[] all = Guard.values();

    public Guards(Vm vm) {
        policy = vm.gate().policy();
        domains = vm.options().confinement() == Confinement.DOMAINS ? new Domains(vm) : null;
        watchesUnsafe = vm.options().confinement() == Confinement.GRANTS;
    }

    /** Null without a policy file. */
    public @Nullable Domains domains() {
        return domains;
    }

    public @Nullable Guard find(GuestMethod method) {
        if (method.owner().loader().isTrusted()) {
            for (Guard guard : all) {
                if (guard.covers(method) && stands(guard)) {
                    return guard;
                }
            }
        }
        return null;
    }

    private boolean stands(Guard guard) {
        return guard.scope == Guard.Scope.SANDBOX
                || (guard.scope == Guard.Scope.POLICY_FILE ? domains != null : watchesUnsafe);
    }

    /** The guarded method's frame is the thread's top one, and starts with its arguments at {@code fp}. */
    public void check(GuestThread thread, Guard guard, long fp) {
        try {
            if (guard.scope == Guard.Scope.POLICY_FILE) {
                checkPermission(thread, guard, Memory.getLong(fp), (int) Memory.getLong(fp + Long.BYTES));
            } else {
                String act = unsafeAct(thread, guard, fp);
                if (act != null) {
                    policy.check(new Access.NativeCode(act));
                }
            }
        } catch (DeniedException denied) {
            throw NativeFailures.translate(thread, denied);
        }
    }

    /** What the call would do to leave type safety behind, or null if it is harmless. */
    private static @Nullable String unsafeAct(GuestThread thread, Guard guard, long fp) {
        long first = Memory.getLong(fp);
        return switch (guard) {
            case SET_ACCESSIBLE -> {
                GuestClass declaring = Mirrors.classOf(thread, Memory.getLong(fp + 2 * Long.BYTES));
                yield isUnsupported(declaring)
                                && !(declaring.is(AccessFlags.PUBLIC)
                                        && (Fields.getInt(thread, first, "modifiers") & AccessFlags.PUBLIC) != 0)
                        ? "use the private members of " + declaring
                        : null;
            }
            case PRIVATE_LOOKUP -> {
                GuestClass target = Mirrors.classOf(thread, first);
                yield isUnsupported(target) ? "use the private members of " + target : null;
            }
            case RESTRICTED_METHOD ->
                first != 0 && Mirrors.classOf(thread, first).loader().isTrusted()
                        ? null
                        : "call " + Mirrors.classOf(thread, Memory.getLong(fp + Long.BYTES)) + "."
                                + GuestStrings.toHost(thread, Memory.getLong(fp + 2 * Long.BYTES));
            case MANIFEST_OPENS -> "open " + GuestStrings.toHost(thread, first);
            case REFLECTION_FACTORY -> "use sun.reflect.ReflectionFactory";
            default -> "use sun.misc.Unsafe";
        };
    }

    private static boolean isUnsupported(GuestClass type) {
        return type.loader().isTrusted()
                && UNSUPPORTED_MODULE.equals(type.module().name());
    }

    private void checkPermission(GuestThread thread, Guard guard, @Ref long first, int second) {
        Domains known = Objects.requireNonNull(domains);
        switch (guard) {
            case READ_PROPERTY, WRITE_PROPERTY -> {
                if (first != 0 && isAskedByGuest(thread)) {
                    policy.check(
                            new Access.UseProperty(GuestStrings.toHost(thread, first), guard == Guard.WRITE_PROPERTY));
                }
            }
            case ALL_PROPERTIES -> {
                if (isAskedByGuest(thread)) {
                    policy.check(new Access.UseProperty("*", false));
                    policy.check(new Access.UseProperty("*", true));
                }
            }
            case PROPERTIES_BEAN -> policy.check(new Access.UseProperty("*", false));
            case READ_VARIABLE -> {
                if (first != 0 && isAskedByGuest(thread)) {
                    policy.check(new Access.UseRuntime(Access.UseRuntime.GETENV + GuestStrings.toHost(thread, first)));
                }
            }
            case ALL_VARIABLES, CHILD_VARIABLES -> policy.check(new Access.ReadEnvironment());
            case EXIT -> {
                if (!known.isApplicationOnly(thread)) {
                    policy.check(new Access.UseRuntime("exitVM." + second));
                }
            }
            case NEW_LOADER -> {
                if (isAskedByGuest(thread)) {
                    policy.check(new Access.UseRuntime(Access.UseRuntime.CREATE_CLASS_LOADER));
                }
                known.loaderIsMade(thread, first);
            }
            case NEW_THREAD -> known.threadIsMade(thread, first);
            default -> {}
        }
    }

    /** The library no longer marks its own needs with {@code doPrivileged}, so what it asks for itself is let through. */
    private boolean isAskedByGuest(GuestThread thread) {
        Frames frames = new Frames(thread);
        frames.next();
        while (frames.next()) {
            if (!Objects.requireNonNull(domains).isJdk(frames.method().owner())) {
                return true;
            }
            if (!actsForItsCaller(frames.method())) {
                return false;
            }
        }
        return true;
    }

    private static boolean actsForItsCaller(GuestMethod method) {
        String owner = method.owner().name();
        return Frames.onlyPassesCallOn(method)
                || method.isHidden()
                || (owner.startsWith("java/lang/") && PROPERTY_READERS.contains(method.name()))
                || (owner.endsWith("ClassLoader")
                        && (method.isConstructor() || method.name().equals("newInstance")))
                || (owner.contains("/reflect/") && method.name().startsWith("newInstance"));
    }
}
