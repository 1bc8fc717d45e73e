package dev.belljar.vm.guards;

import dev.belljar.gc.Liveness;
import dev.belljar.vm.gate.policy.CodeOrigin;
import dev.belljar.vm.gate.policy.DomainPolicy;
import dev.belljar.vm.heap.RootSource;
import dev.belljar.vm.loading.Definition;
import dev.belljar.vm.loading.GuestLoader;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Frames;
import dev.belljar.vm.threads.GuestThread;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Knows whose code is running. A class holds the origin that its loader claims for it together with the origins of
 * whoever made that loader, so a false claim gains nothing. Any guest thread may use it.
 */
public final class Domains implements RootSource {
    /** The {@link DomainPolicy}'s view of the calling thread. */
    public static final class CurrentThread implements DomainPolicy.Callers {
        @Override
        public Collection<CodeOrigin> origins() {
            GuestThread thread = GuestThread.currentOrNull();
            Guards guards = thread == null ? null : thread.vm().guards();
            Domains domains = guards == null ? null : guards.domains();
            return thread == null || domains == null ? List.of() : domains.originsOn(thread);
        }
    }

    private static final Set<CodeOrigin> UNKNOWN = Set.of(CodeOrigin.UNKNOWN);
    /** What {@code java.lang.reflect.Proxy} gives as the source of its classes, which only pass calls on. */
    private static final String PROXY_SOURCE = "__dynamic_proxy__";

    private final Vm vm;
    private final Map<GuestClass, Set<CodeOrigin>> byClass = Collections.synchronizedMap(new WeakHashMap<>());
    /** For each guest loader and thread, the origins that were on the stack when it was made. */
    private final Map<Long, Set<CodeOrigin>> creators = new ConcurrentHashMap<>();

    private final Set<CodeOrigin> application = ConcurrentHashMap.newKeySet();

    Domains(Vm vm) {
        this.vm = vm;
        vm.heap().roots().register(this);
    }

    /** Must precede any run of the class's code. It may run guest code. */
    public void classIsDefined(GuestThread thread, GuestClass type, Definition definition) {
        GuestLoader loader = type.loader();
        if (loader.isTrusted()) {
            return;
        }
        Set<CodeOrigin> origins = new LinkedHashSet<>();
        if (definition.protectionDomain() != 0 || !PROXY_SOURCE.equals(definition.source())) {
            CodeOrigin claimed = ClaimedOrigins.of(thread, definition.protectionDomain());
            String location = claimed.location();
            if (!loader.isPermanent() || location == null || !location.startsWith("jrt:/")) {
                origins.add(claimed);
            }
            if (loader.isPermanent()) {
                application.addAll(origins);
            } else {
                origins.addAll(creators.getOrDefault(loader.object(), UNKNOWN));
            }
        }
        byClass.put(type, origins);
    }

    /** The loader's own class counts even if a {@code doPrivileged} hides its constructor's callers. */
    void loaderIsMade(GuestThread thread, @Ref long loader) {
        Set<CodeOrigin> origins = originsOn(thread);
        origins.addAll(originsOf(vm.classes().of(loader)));
        remember(loader, origins);
    }

    /** A thread that the VM attaches constructs itself, and inherits nothing. One that the library makes for itself gets no rights. */
    void threadIsMade(GuestThread thread, @Ref long object) {
        if (object != thread.object()) {
            Set<CodeOrigin> origins = originsOn(thread);
            remember(object, origins.isEmpty() ? UNKNOWN : origins);
        }
    }

    private void remember(@Ref long object, Set<CodeOrigin> origins) {
        vm.heap().roots().keepUntilFullCollection(object);
        creators.put(object, origins);
    }

    boolean isJdk(GuestClass type) {
        return originsOf(type).isEmpty();
    }

    private Set<CodeOrigin> originsOf(GuestClass type) {
        return type.loader().isTrusted() ? Set.of() : byClass.getOrDefault(type, UNKNOWN);
    }

    /** Whether all that counts on the stack came from the class path or the module path. */
    boolean isApplicationOnly(GuestThread thread) {
        return application.containsAll(originsOn(thread));
    }

    private Set<CodeOrigin> originsOn(GuestThread thread) {
        Set<CodeOrigin> origins = new LinkedHashSet<>();
        boolean privileged = false;
        for (Frames frames = new Frames(thread); frames.next(); ) {
            GuestMethod method = frames.method();
            Set<CodeOrigin> own = originsOf(method.owner());
            origins.addAll(own);
            // Only guest code can vouch, so a doPrivileged that is reached by reflection or a handle counts for
            // nothing.
            if (privileged && !own.isEmpty()) {
                return origins;
            }
            Guard guard = frames.guard();
            if (guard == Guard.LOADER_SEARCH) {
                origins.addAll(creators.getOrDefault(frames.argument(0), UNKNOWN));
                return origins;
            }
            // The JDK keeps no contexts any more: the only one that it hands out has no permissions.
            if (guard == Guard.PRIVILEGED && method.argumentCount() > 1 && frames.argument(1) != 0) {
                origins.add(CodeOrigin.UNKNOWN);
            }
            privileged = guard == Guard.PRIVILEGED && method.argumentCount() <= 2;
        }
        origins.addAll(creators.getOrDefault(thread.object(), Set.of()));
        return origins;
    }

    @Override
    public void sweep(Liveness liveness, boolean full) {
        if (full) {
            creators.keySet().removeIf(object -> !liveness.isLive(object));
        }
    }
}
