package dev.belljar.vm.runtime;

import dev.belljar.gc.Heap;
import dev.belljar.gc.HeapOptions;
import dev.belljar.vm.code.CodeArena;
import dev.belljar.vm.code.MethodCompiler;
import dev.belljar.vm.code.SiteTable;
import dev.belljar.vm.embedding.GuestCalls;
import dev.belljar.vm.gate.HostGate;
import dev.belljar.vm.gate.NativeText;
import dev.belljar.vm.guards.Confinement;
import dev.belljar.vm.guards.Guards;
import dev.belljar.vm.heap.GuestHeap;
import dev.belljar.vm.heap.PendingReferences;
import dev.belljar.vm.heap.RawAllocations;
import dev.belljar.vm.heap.StringTable;
import dev.belljar.vm.image.BootImage;
import dev.belljar.vm.image.ImageBuilder;
import dev.belljar.vm.limits.CpuWatch;
import dev.belljar.vm.limits.Fuel;
import dev.belljar.vm.limits.Limits;
import dev.belljar.vm.limits.Quota;
import dev.belljar.vm.limits.StopReason;
import dev.belljar.vm.linking.ClassHierarchy;
import dev.belljar.vm.linking.ClassInitializer;
import dev.belljar.vm.loading.ClassLoading;
import dev.belljar.vm.loading.ClassUnloading;
import dev.belljar.vm.loading.CoreClasses;
import dev.belljar.vm.metadata.ClassTable;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.MethodTable;
import dev.belljar.vm.metadata.SavedMetadata;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.foreign.ForeignRuntime;
import dev.belljar.vm.natives.jni.JniRuntime;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Monitors;
import dev.belljar.vm.threads.Safepoints;
import dev.belljar.vm.threads.ThreadTable;
import dev.belljar.vm.threads.Throwables;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One virtual machine. Everything that it owns is reached from here, so several can share a process. */
public final class Vm implements AutoCloseable {
    public static final int STANDARD_OUTPUT = 1;
    public static final int STANDARD_ERROR = 2;

    private static final long CLOSE_TIMEOUT_MILLIS = 1000;

    private final VmOptions options;
    private final long startNanos = System.nanoTime();
    private final MethodTable methods = new MethodTable();
    private final CodeArena codeArena;
    private final Quota metadata;
    private final SiteTable sites = new SiteTable();
    private final ClassHierarchy hierarchy = new ClassHierarchy(methods);
    private final StringTable strings = new StringTable();
    private final Monitors monitors = new Monitors();
    private final Ending ending = new Ending(this);
    /** Keeps the host from starting a thread while another closes the VM. No guest thread takes it while it runs. */
    private final Object closing = new Object();

    private final RawAllocations rawAllocations;
    private final LifeCycle lifeCycle;
    private final GuestSignals signals = new GuestSignals(this);
    private final GuestHeap heap;
    private final ClassTable classes;
    private final ClassLoading loading;
    private final ClassInitializer initializer;
    private final PendingReferences pendingReferences;
    private final ThreadTable threads;
    private final Safepoints safepoints;
    private boolean compiles;
    private final @Nullable Guards guards;
    private final @Nullable Fuel fuel;
    private final @Nullable CpuWatch cpuWatch;
    private volatile @Nullable GuestCalls guestCalls;
    private @Nullable CoreClasses core;
    private volatile @Nullable MethodCompiler compiler;
    private @Nullable ForeignRuntime foreign;
    private volatile @Nullable JniRuntime jni;
    private @Ref long spareOutOfMemoryError;
    private VmObserver observer = VmObserver.NONE;
    private SavedMetadata saved = SavedMetadata.NONE;
    private @Nullable Path imageFile;
    private @Nullable BootImage image;
    private boolean canThrow;
    private boolean booted;
    private boolean closed;

    @SuppressWarnings("NullAway") // The parts only store the VM while they are being made.
    public Vm(VmOptions options) {
        this.options = options;
        Limits limits = options.limits();
        cpuWatch = limits.cpuNanos() == Limits.NONE ? null : new CpuWatch(this);
        fuel = limits.fuel() == Limits.NONE ? null : new Fuel(this, limits.fuel());
        metadata = new Quota(limits.metadataBytes());
        rawAllocations = new RawAllocations(limits.rawBytes());
        lifeCycle = new LifeCycle(this);
        codeArena = new CodeArena(methods, metadata);
        compiles = options.mode() != ExecutionMode.INTERPRETED;
        heap = new GuestHeap(this, new HeapOptions(options.maxHeapBytes(), options.gcStressBytes()));
        classes = new ClassTable(heap.collector().shapes(), metadata);
        loading = new ClassLoading(this);
        initializer = new ClassInitializer(this);
        pendingReferences = new PendingReferences(this);
        threads = new ThreadTable(this);
        safepoints = new Safepoints(this);
        heap.roots().register(strings);
        heap.roots().register(pendingReferences);
        heap.roots().register(new ClassUnloading(this));
        guards = options.confinement() == Confinement.NONE ? null : new Guards(this);
        options.gate().whenOutputIsExceeded(new Runnable() {
            @Override
            public void run() {
                ending.stop(StopReason.OUTPUT);
            }
        });
        if (cpuWatch != null) {
            cpuWatch.start();
        }
    }

    /** Boots the class library, runs a program as the {@code java} launcher would, and returns what ended it. */
    public Ending.Cause runMain(LaunchMode mode, String what, List<String> arguments) {
        startThread("main", new MainLauncher(mode, what, arguments));
        if (!ending.await(options.limits().timeoutNanos())) {
            ending.stop(StopReason.TIMEOUT);
        }

        return Objects.requireNonNull(ending.cause());
    }

    /** Starts a thread for the host, unless the VM has ended. */
    public void startThread(String name, Consumer<GuestThread> body) {
        synchronized (closing) {
            if (!isStopping()) {
                threads.create(name, options.stackBytes(), body).start();
            }
        }
    }

    /** Closes the descriptors of a VM that has ended, wakes its blocked calls and kills a sandbox's children. */
    public void cutOffHost() {
        options.gate().shutDown();
    }

    /** Boots the class library and writes the VM to a file, for {@link #setBootImage}. The VM runs nothing afterwards. */
    public void writeBootImage(Path file) {
        compiles = false;
        startThread("main", new ImageBuilder(file));
        ending.await(Limits.NONE);
        if (!(ending.cause() instanceof Ending.Exited)) {
            throw ending.cause() instanceof Ending.Failed failed
                    ? failed.fault()
                    : new VmFault("The making of the boot image was interrupted");
        }
    }

    /** Has the VM start from this image, if it is whole and was made in like surroundings. Only before the VM runs. */
    public void setBootImage(Path file) {
        imageFile = file;
    }

    /** Returns whether the VM's image has taken the place of the boot. */
    boolean restoreBootImage(GuestThread thread) {
        image = imageFile == null ? null : BootImage.open(imageFile);
        return image != null && image.restore(thread);
    }

    public void useSavedMetadata(SavedMetadata metadata) {
        saved = metadata;
        classes.useSaved(metadata);
        methods.useSaved(metadata);
        loading.bootLoader().useSaved(metadata);
    }

    public SavedMetadata saved() {
        return saved;
    }

    /** The first thing that the first thread does. */
    public void loadCoreClasses(GuestThread thread) {
        core = new CoreClasses(thread);
        loading.createFirstMirrors(thread);
    }

    /** Says that the library is far enough on to make exceptions. Until then, throwing one is a fault. */
    public void allowExceptions(GuestThread thread) {
        canThrow = true;
        spareOutOfMemoryError = Throwables.newSpareOutOfMemoryError(thread);
    }

    public void finishBoot(GuestThread thread) {
        booted = true;
        if (fuel != null) {
            fuel.fill(thread);
        }
    }

    public boolean isBooted() {
        return booted;
    }

    /** A class of the boot loader, initialised. */
    public GuestClass bootClass(GuestThread thread, String name) {
        GuestClass type = loading.load(thread, loading.bootLoader(), name);
        initializer.initialize(thread, type);
        return type;
    }

    /** Ends the VM as {@code System.exit} does. */
    public void halt(int status) {
        ending.end(new Ending.Exited(status));
    }

    /** Stops the VM because of a bug in it, or of something that it cannot go on from. */
    public void fail(@Nullable GuestThread thread, Throwable cause) {
        if (!isStopping()) {
            VmFault fault;
            try {
                fault = FaultReport.of(options, thread, cause);
            } catch (OutOfMemoryError e) {
                fault = new VmFault("The host is out of memory", cause);
            }
            ending.end(new Ending.Failed(fault));
        }
    }

    void wakeHostCallers() {
        GuestCalls calls = guestCalls;
        if (calls != null) {
            calls.wakeCallers();
        }
    }

    public VmStatistics statistics() {
        MethodCompiler current = compiler;
        MethodCompiler.Counts counts = current == null ? new MethodCompiler.Counts(0, 0, 0, 0, 0) : current.counts();
        Heap collector = heap.collector();
        return new VmStatistics(
                classes.loadedCount(),
                classes.unloadedCount(),
                counts.compiled(),
                counts.failed(),
                counts.nanos(),
                counts.exits(),
                counts.codeBytes(),
                collector.collections(),
                collector.collectionNanos(),
                collector.allocatedBytes(),
                fuel == null ? 0 : fuel.used());
    }

    /**
     * Stops the VM and frees its memory, which is safe only once every thread has left. If one is held up in the host, by a
     * stream that does not take its output, say, then the memory is freed when it returns.
     */
    @Override
    public void close() {
        synchronized (closing) {
            if (closed) {
                return;
            }
            closed = true;
            ending.stop(StopReason.CANCELLED);
        }
        cutOffHost();
        GuestThread caller = GuestThread.currentOrNull();
        if ((caller == null || caller.vm() != this) && threads.awaitEmpty(CLOSE_TIMEOUT_MILLIS)) {
            free();
            return;
        }
        Thread.ofPlatform().daemon().name("Belljar closer").start(() -> {
            if (threads.awaitEmpty(Long.MAX_VALUE)) {
                free();
            }
        });
    }

    private void free() {
        closeNativeInterface();
        options.gate().close();
        rawAllocations.close();
        classes.close();
        codeArena.close();
        methods.close();
        heap.collector().close();
        if (image != null) {
            image.close();
            image = null;
        }
    }

    private synchronized void closeNativeInterface() {
        if (jni != null) {
            jni.close();
        }
        if (foreign != null) {
            foreign.close();
        }
    }

    /** Made on first use, like {@link #jni}, so that a guest without native code pays for neither. */
    public synchronized ForeignRuntime foreign() {
        if (foreign == null) {
            foreign = ForeignRuntime.start(this);
        }
        return foreign;
    }

    public synchronized JniRuntime jni() {
        if (jni == null) {
            jni = JniRuntime.start(this);
        }
        return jni;
    }

    public @Nullable JniRuntime jniIfStarted() {
        return jni;
    }

    /** Made on first use, since short programs never need it. */
    public MethodCompiler compiler() {
        MethodCompiler current = compiler;
        return current != null ? current : createCompiler();
    }

    public @Nullable MethodCompiler compilerIfStarted() {
        return compiler;
    }

    private synchronized MethodCompiler createCompiler() {
        MethodCompiler current = compiler;
        if (current == null) {
            Iterator<MethodCompiler.Provider> providers = ServiceLoader.load(
                            MethodCompiler.Provider.class, Vm.class.getClassLoader())
                    .iterator();
            current = providers.hasNext() ? providers.next().create(this) : new NoCompiler(this);
            compiler = current;
        }
        return current;
    }

    /** Only before the VM runs. */
    public void setObserver(VmObserver newObserver) {
        observer = newObserver;
    }

    public VmObserver observer() {
        return observer;
    }

    public boolean logs(LogTopic topic) {
        return options.logTopics().contains(topic);
    }

    /** Writes a line in the style of HotSpot's unified log. */
    public void log(String tags, String message) {
        options.log().printf(Locale.ROOT, "[%.3fs][info][%s] %s%n", uptimeNanos() / 1e9, tags, message);
    }

    /** Writes past the guest's {@code System.out} and {@code System.err}, to the stream beneath. */
    public void printToGuestStream(int descriptor, String text) {
        try {
            gate().descriptors().get(descriptor).writeFully(ByteBuffer.wrap(NativeText.encode(text)));
        } catch (IOException closed) {
            // There is nowhere left to say so.
        }
    }

    public long uptimeNanos() {
        return System.nanoTime() - startNanos;
    }

    public boolean compiles() {
        return compiles;
    }

    /** The library's own start-up is left out: compiling code that runs once, unprofiled, would take many seconds. */
    public boolean compilesAtFirstCall() {
        return booted && compiles && options.mode() == ExecutionMode.COMPILED;
    }

    public boolean canThrow() {
        return canThrow;
    }

    public boolean isStopping() {
        return ending.cause() != null;
    }

    public @Ref long spareOutOfMemoryError() {
        return spareOutOfMemoryError;
    }

    public Ending ending() {
        return ending;
    }

    /** Null if the guest is not confined. */
    public @Nullable Guards guards() {
        return guards;
    }

    /** Null if bytecodes are not counted. */
    public @Nullable Fuel fuel() {
        return fuel;
    }

    public @Nullable CpuWatch cpuWatch() {
        return cpuWatch;
    }

    /** The room for classes and their decoded methods. */
    public Quota metadata() {
        return metadata;
    }

    /** Made on first use. */
    public GuestCalls guestCalls() {
        GuestCalls calls = guestCalls;
        return calls != null ? calls : createGuestCalls();
    }

    public @Nullable GuestCalls guestCallsIfAny() {
        return guestCalls;
    }

    private synchronized GuestCalls createGuestCalls() {
        if (guestCalls == null) {
            guestCalls = new GuestCalls(this);
        }
        return guestCalls;
    }

    public VmOptions options() {
        return options;
    }

    public HostGate gate() {
        return options.gate();
    }

    public CoreClasses core() {
        return Objects.requireNonNull(core);
    }

    public GuestHeap heap() {
        return heap;
    }

    public RawAllocations rawAllocations() {
        return rawAllocations;
    }

    public LifeCycle lifeCycle() {
        return lifeCycle;
    }

    public GuestSignals signals() {
        return signals;
    }

    public ClassTable classes() {
        return classes;
    }

    public MethodTable methods() {
        return methods;
    }

    public CodeArena codeArena() {
        return codeArena;
    }

    public SiteTable sites() {
        return sites;
    }

    public ClassHierarchy hierarchy() {
        return hierarchy;
    }

    public ClassLoading loading() {
        return loading;
    }

    public ClassInitializer initializer() {
        return initializer;
    }

    public StringTable strings() {
        return strings;
    }

    public PendingReferences pendingReferences() {
        return pendingReferences;
    }

    public Monitors monitors() {
        return monitors;
    }

    public ThreadTable threads() {
        return threads;
    }

    public Safepoints safepoints() {
        return safepoints;
    }
}
