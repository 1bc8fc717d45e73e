package dev.belljar.vm.image;

import dev.belljar.gc.CollectionKind;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.loading.GuestLoader;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.InjectedFields;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.BootSequence;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.runtime.VmFault;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The body of the only thread of a VM that boots, warms up, and writes itself to a file. */
public final class ImageBuilder implements Consumer<GuestThread> {
    /** Each of these keeps something that must be drawn or read anew in every run. */
    private static final List<String> MUST_BE_UNTOUCHED = List.of(
            "java/lang/ProcessEnvironment",
            "java/util/TimeZone",
            "java/util/Random",
            "java/util/SplittableRandom",
            "java/util/concurrent/ThreadLocalRandom",
            "jdk/internal/jimage/BasicImageReader",
            "sun/util/locale/provider/LocaleProviderAdapter",
            "java/net/InetAddress",
            "java/security/Security",
            "java/util/concurrent/ForkJoinPool");

    /** For printing and exiting, which the warm-up must not do. With them, a small program never opens the JDK's own image. */
    private static final List<String> NEEDED_BY_EVERY_RUN = List.of(
            "java/lang/Shutdown",
            "java/lang/Shutdown$Lock",
            "java/lang/VirtualThread",
            "jdk/internal/misc/Blocker",
            "jdk/internal/vm/ContinuationSupport");

    private static final int STANDARD_STREAMS = 3;

    private final Path file;

    public ImageBuilder(Path file) {
        this.file = file;
    }

    /** Where the warm-up program lies. The VM's policy must let the guest read it. */
    public static String classPath() {
        return BootFacts.locationOf(WarmUp.class).getPath();
    }

    @Override
    public void accept(GuestThread thread) {
        Vm vm = thread.vm();
        List<Long> unstarted = vm.lifeCycle().deferStarts();
        if (!BootSequence.run(thread)) {
            throw new VmFault("The class library failed to start");
        }
        try {
            warmUp(thread);
            long roots = settle(thread);
            check(vm);
            Files.write(file, write(thread, roots, unstarted));
        } catch (IOException e) {
            throw new VmFault("Cannot write the boot image " + file + ": " + e);
        }
        vm.halt(0);
    }

    /** The program gets a loader like the application's, so it is unloaded and only its effect on the library stays. */
    private static void warmUp(GuestThread thread) {
        Vm vm = thread.vm();
        long classPath = Calls.construct(
                thread,
                "jdk/internal/loader/URLClassPath",
                "(Ljava/lang/String;Z)V",
                GuestStrings.toGuest(thread, classPath()),
                0);
        long parent = Fields.getStatic(vm.bootClass(thread, "jdk/internal/loader/ClassLoaders"), "PLATFORM_LOADER");
        long loader = Calls.construct(
                thread,
                "jdk/internal/loader/BuiltinClassLoader",
                "(Ljava/lang/String;Ljdk/internal/loader/BuiltinClassLoader;Ljdk/internal/loader/URLClassPath;)V",
                0,
                parent,
                classPath);
        GuestClass main = vm.loading()
                .load(
                        thread,
                        vm.loading().loaders().of(thread, loader),
                        WarmUp.class.getName().replace('.', '/'));
        vm.initializer().initialize(thread, main);
        Calls.invoke(
                thread,
                main.requireMethod("main", "([Ljava/lang/String;)V"),
                GuestStrings.toGuestArray(thread, new String[0]));
        Calls.invokeStatic(
                thread, "sun/launcher/LauncherHelper", "validateMainMethod", "(Ljava/lang/Class;)V", main.mirror());
        for (String name : NEEDED_BY_EVERY_RUN) {
            vm.loading().load(thread, vm.loading().bootLoader(), name);
        }
        Calls.invokeVirtual(thread, classPath, "closeLoaders", "()Ljava/util/List;");
        // The library's caches of raw buffers are freed as at the end of a thread.
        Calls.invokeStatic(thread, "jdk/internal/misc/TerminatingThreadLocal", "threadTerminated", "()V");
        Fields.setReference(thread, thread.object(), "threadLocals", 0);
        Fields.setReference(thread, Fields.get(thread, thread.object(), "holder"), "terminatingThreadLocals", 0);
    }

    /** Collects until nothing more dies. Returns an array of all that must live as long as a restored VM. */
    private static @Ref long settle(GuestThread thread) {
        Vm vm = thread.vm();
        while (true) {
            thread.releaseLocals(0);
            vm.heap().collect(thread, CollectionKind.FULL);
            if (vm.pendingReferences().isEmpty()) {
                break;
            }
            Calls.invokeStatic(thread, "java/lang/ref/Reference", "processPendingReferences", "()V");
        }
        Set<Long> roots = new LinkedHashSet<>(vm.strings().all().values());
        vm.classes().all().forEach(type -> roots.add(type.mirror()));
        vm.heap().roots().visitRoots(roots::add, true);
        roots.forEach(thread::keep);
        long array = GuestArrays.newObjects(
                thread, roots.stream().mapToLong(Long::longValue).toArray());
        vm.heap().collect(thread, CollectionKind.FULL);
        return array;
    }

    private static void check(Vm vm) {
        for (GuestClass type : vm.classes().all()) {
            require(
                    type.loader().isBoot()
                            && type.state() != GuestClass.State.FAILED
                            && !(type.isInitialized() && MUST_BE_UNTOUCHED.contains(type.name())),
                    type);
        }
        for (GuestLoader loader : vm.loading().loaders().guestLoaders()) {
            require(loader.isPermanent() && loader.classes().isEmpty(), loader);
        }
        require(vm.pendingReferences().isEmpty(), "pending references");
        require(vm.rawAllocations().count() == 1, "raw memory other than the counter of thread ids");
        require(vm.gate().descriptors().openCount() == STANDARD_STREAMS, "an open file");
    }

    private static void require(boolean condition, Object what) {
        if (!condition) {
            throw new VmFault("A boot image cannot hold " + what);
        }
    }

    private static byte[] write(GuestThread thread, @Ref long roots, List<Long> unstarted) {
        Vm vm = thread.vm();
        ImageOutput out = new ImageOutput(vm.heap().collector().baseAddress());

        int directory = new MetadataWriter(vm, out).write();
        for (GuestLoader loader : vm.loading().loaders().guestLoaders()) {
            Fields.setInt(thread, loader.object(), InjectedFields.ID, 0);
        }
        out.markStart();
        BootFacts.write(vm, out);
        out.putInt(directory);
        SavedMemory.write(vm, out);
        out.putInt((int) (vm.classes().loadedCount() - vm.classes().unloadedCount()))
                .putInt((int) vm.loading().hiddenNamesGiven());
        out.putReference(roots)
                .putReference(vm.lifeCycle().systemGroup())
                .putReference(vm.lifeCycle().mainGroup())
                .putReference(thread.object());
        out.putInt((int) Memory.getLong(Fields.getStatic(FreshStart.threadIdentifiers(thread), "NEXT_TID_OFFSET")));
        out.putInts(unstarted.stream().map(out::encode).toList());
        return out.finish();
    }
}
