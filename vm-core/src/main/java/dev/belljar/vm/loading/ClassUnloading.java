package dev.belljar.vm.loading;

import dev.belljar.gc.Liveness;
import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.code.MethodCompiler;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.embedding.GuestCalls;
import dev.belljar.vm.heap.RootSource;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.LogTopic;
import dev.belljar.vm.runtime.Vm;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/**
 * Frees the classes and loaders whose guest objects a full collection found dead (JLS 12.7). Their shapes and method ids
 * are reused, so everything that may name one without keeping it alive is cleared first. Dispatch tables need no
 * clearing, as they name only methods of a class's own supertypes.
 */
public final class ClassUnloading implements RootSource {
    private final Vm vm;

    public ClassUnloading(Vm vm) {
        this.vm = vm;
    }

    @Override
    public void sweep(Liveness liveness, boolean full) {
        if (full) {
            unloadClasses(liveness);
            unloadLoaders(liveness);
        }
    }

    /** Whether the full collection that is under way unloads this class. */
    public static boolean dies(GuestClass type, Liveness liveness) {
        return !type.isPermanent() && type.mirror() != 0 && !liveness.isLive(type.mirror());
    }

    private void unloadClasses(Liveness liveness) {

        Set<GuestClass> dead = new HashSet<>();
        BitSet deadShapes = new BitSet();
        for (GuestClass type : vm.classes().present()) {
            if (dies(type, liveness)) {
                dead.add(type);
                deadShapes.set(type.shape() >>> ObjectLayout.SHAPE_SHIFT);
            }
        }
        if (dead.isEmpty()) {
            return;
        }
        MethodCompiler compiler = vm.compilerIfStarted();
        if (compiler != null) {
            compiler.forget(dead);
        }
        vm.hierarchy().forget(dead);
        vm.initializer().forget(dead);
        GuestCalls calls = vm.guestCallsIfAny();
        if (calls != null) {
            calls.forget(dead);
        }
        sweepMethods(dead, deadShapes);
        vm.classes().clearSubtypeCaches();
        for (GuestClass type : dead) {
            vm.classes().release(type);
            if (vm.logs(LogTopic.CLASS_LOAD) && !type.isArray()) {
                vm.log("class,unload", "unloading class " + type);
            }
        }
    }

    private void sweepMethods(Set<GuestClass> dead, BitSet deadShapes) {
        vm.saved().forgetShapes(deadShapes);
        for (GuestMethod method : vm.methods().all()) {
            RegisterCode code = method.registerCodeIfDecoded();
            if (dead.contains(method.owner())) {
                if (code != null) {
                    vm.codeArena().free(code);
                }
                vm.methods().release(method);
            } else if (code != null) {
                code.forgetShapes(deadShapes);
            }
        }
    }

    private void unloadLoaders(Liveness liveness) {
        LoaderTable loaders = vm.loading().loaders();
        Set<GuestLoader> dead = new HashSet<>();
        Set<GuestModule> deadModules = new HashSet<>();
        for (GuestLoader loader : loaders.guestLoaders()) {
            if (!liveness.isLive(loader.object())) {
                dead.add(loader);
                deadModules.add(loader.unnamedModule());
                deadModules.addAll(loader.modulesByName().values());
            }
        }
        if (dead.isEmpty()) {
            return;
        }
        loaders.guestLoaders().removeAll(dead);
        vm.loading().constraints().forget(dead);
        forgetModules(loaders.boot(), deadModules);
        for (GuestLoader loader : loaders.guestLoaders()) {
            forgetModules(loader, deadModules);
        }
    }

    private static void forgetModules(GuestLoader survivor, Set<GuestModule> dead) {
        for (GuestModule module : survivor.modulesByName().values()) {
            module.forget(dead);
        }
    }
}
