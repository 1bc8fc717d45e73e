package dev.belljar.vm.runtime;

import dev.belljar.gc.Heap;
import dev.belljar.gc.HeapOptions;
import dev.belljar.vm.code.CodeArena;
import dev.belljar.vm.code.MethodCompiler;
import dev.belljar.vm.code.SiteTable;
import dev.belljar.vm.gate.HostGate;
import dev.belljar.vm.gate.NativeText;
import dev.belljar.vm.heap.GuestHeap;
import dev.belljar.vm.heap.PendingReferences;
import dev.belljar.vm.heap.RawAllocations;
import dev.belljar.vm.heap.StringTable;
import dev.belljar.vm.image.BootImage;
import dev.belljar.vm.image.ImageBuilder;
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
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** One virtual machine. Everything that it owns is reached from here, so several can share a process. */
public final class Vm implements AutoCloseable {
    public static final int STANDARD_OUTPUT = 1;
    public static final int STANDARD_ERROR = 2;

    private static final long CLOSE_TIMEOUT_MILLIS = 10_000;

    private final VmOptions options;
    private final long startNanos = System.nanoTime();
    private final MethodTable methods = new MethodTable();
    private final CodeArena codeArena = new CodeArena(methods);
    private final SiteTable sites = new SiteTable();
    private final ClassHierarchy hierarchy = new ClassHierarchy(methods);
    private final StringTable strings = new StringTable();
    private final Monitors monitors = new Monitors();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final RawAllocations rawAllocations = new RawAllocations();
    private final LifeCycle lifeCycle = new LifeCycle(this);
    private final GuestSignals signals = new GuestSignals(this);
    private final GuestHeap heap;
    private final ClassTable classes;
    private final ClassLoading loading;
    private final ClassInitializer initializer;
    private final PendingReferences pendingReferences;
    private final ThreadTable threads;
    private final Safepoints safepoints;
    private boolean compiles;
    private @Nullable CoreClasses core;
    private volatile @Nullable MethodCompiler compiler;
    private @Ref long spareOutOfMemoryError;
    private VmObserver observer = VmObserver.NONE;
    private SavedMetadata saved = SavedMetadata.NONE;
    private @Nullable Path imageFile;
    private @Nullable BootImage image;
    private boolean canThrow;
    private boolean booted;
    private volatile boolean stopping;
    private int exitCode;
    private @Nullable VmFault fault;

    @SuppressWarnings("NullAway") // The parts only store the VM while they are being made.
    public Vm(VmOptions options) {
        this.options = options;
        compiles = options.mode() != ExecutionMode.INTERPRETED;
        heap = new GuestHeap(this, new HeapOptions(options.maxHeapBytes(), options.gcStressBytes()));
        classes = new ClassTable(heap.collector().shapes());
        loading = new ClassLoading(this);
        initializer = new ClassInitializer(this);
        pendingReferences = new PendingReferences(this);
        threads = new ThreadTable(this);
        safepoints = new Safepoints(this);
        heap.roots().register(strings);
        heap.roots().register(pendingReferences);
        heap.roots().register(new ClassUnloading(this));
    }

    /** Boots the class library, runs a program as the {@code java} launcher would, and returns its exit code. */
    public int runMain(LaunchMode mode, String what, List<String> arguments) {
        threads.create("main", options.stackBytes(), new MainLauncher(mode, what, arguments))
                .start();
        return awaitExit();
    }

    /** Boots the class library and writes the VM to a file, for {@link #setBootImage}. The VM runs nothing afterwards. */
    public void writeBootImage(Path file) {
        compiles = false;
        threads.create("main", options.stackBytes(), new ImageBuilder(file)).start();
        awaitExit();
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

    public void finishBoot() {
        booted = true;
    }

    /** A class of the boot loader, initialised. */
    public GuestClass bootClass(GuestThread thread, String name) {
        GuestClass type = loading.load(thread, loading.bootLoader(), name);
        initializer.initialize(thread, type);
        return type;
    }

    /** Stops every thread at its next poll. The first exit code or fault is the one that counts. */
    public void halt(int code) {
        synchronized (stopped) {
            if (stopping) {
                return;
            }
            exitCode = code;
            stopping = true;
        }
        for (GuestThread thread : threads.all()) {
            thread.requestPoll();
            thread.wake();
        }
        stopped.countDown();
    }

    /** Stops the VM because of a bug in it, or of something that it cannot go on from. */
    public void fail(@Nullable GuestThread thread, Throwable cause) {
        synchronized (stopped) {
            if (!stopping && fault == null) {
                fault = FaultReport.of(thread, cause);
            }
        }
        halt(1);
    }

    /** Waits until the VM has stopped, and returns its exit code or throws its fault. */
    public int awaitExit() {
        try {
            stopped.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            fail(null, new VmFault("The host thread that ran the VM was interrupted"));
        }
        if (fault != null) {
            throw fault;
        }
        return exitCode;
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
                collector.allocatedBytes());
    }

    /** Stops the VM and frees its memory, which is safe only once every thread has left. */
    @Override
    public void close() {
        halt(0);
        options.gate().shutDown();

        try {
            if (!threads.awaitEmpty(CLOSE_TIMEOUT_MILLIS)) {
                throw new VmFault("Cannot free the VM: a guest thread is stuck in a host call");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new VmFault("Interrupted while closing the VM", e);
        }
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
        return stopping;
    }

    public @Ref long spareOutOfMemoryError() {
        return spareOutOfMemoryError;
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
