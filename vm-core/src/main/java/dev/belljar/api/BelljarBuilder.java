package dev.belljar.api;

import dev.belljar.vm.guards.Confinement;
import dev.belljar.vm.image.ImageBuilder;
import dev.belljar.vm.limits.Limits;
import dev.belljar.vm.runtime.ExecutionMode;
import dev.belljar.vm.runtime.LogTopic;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.runtime.VmFault;
import dev.belljar.vm.runtime.VmOptions;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Describes a VM. Unless told otherwise, the guest has no input and no environment, its output is discarded, and of
 * the host it may only read the JDK and its own code. A builder belongs to one thread and may build many VMs.
 */
public final class BelljarBuilder {
    private static final long KIB = 1024;
    private static final long MIB = KIB * KIB;
    /** Collecting often packs the survivors, and so an image, tightly. */
    private static final long IMAGE_COLLECTION_BYTES = 256 << 10;

    private static final long DEFAULT_CODE_CACHE_BYTES = 240 * MIB;
    private static final int SANDBOX_THREADS = 128;
    /** What the class library may need for itself, whatever the size of the heap. */
    private static final long BASE_METADATA_BYTES = 64 * MIB;

    private static final long BASE_RAW_BYTES = MIB;
    private static final String CLASS_PATH = "java.class.path";

    private final Map<String, String> properties = new LinkedHashMap<>();
    private final List<String> assertionFlags = new ArrayList<>();
    private final Set<LogTopic> topics = new HashSet<>();
    private final Surroundings surroundings = new Surroundings();
    private final Map<String, Function<@Nullable Object[], @Nullable Object>> hostFunctions = new HashMap<>();
    private List<String> reportedOptions = List.of();
    private long maxHeapBytes = 256 * MIB;
    private long stackBytes = MIB;
    private long codeCacheBytes;
    private long gcStressBytes;
    private Engine engine = Engine.MIXED;
    private PrintStream log = System.err;
    private long maxThreads = Limits.NONE;
    private long timeoutNanos = Limits.NONE;
    private long cpuNanos = Limits.NONE;
    private long fuel = Limits.NONE;
    private boolean previewEnabled;
    private boolean checksJni;

    private @Nullable Path bootImage;
    private boolean ownsProcess;

    BelljarBuilder() {
        properties.put(CLASS_PATH, "");
    }

    /** The directories and jars of the application class loader. */
    public BelljarBuilder classPath(List<Path> entries) {
        List<String> names = new ArrayList<>();
        for (Path entry : entries) {
            names.add(entry.toString());
        }
        return property(CLASS_PATH, String.join(File.pathSeparator, names));
    }

    /** Sets a system property of the guest. */
    public BelljarBuilder property(String key, String value) {
        properties.put(key, value);
        return this;
    }

    /** Adds an option of the module system. */
    public BelljarBuilder moduleOption(ModuleOption option, String value) {
        option.addTo(properties, value);
        return this;
    }

    /** Adds one of {@code -esa}, {@code -dsa}, {@code -ea[:name]} and {@code -da[:name]}. Later ones take precedence. */
    public BelljarBuilder assertions(String flag) {
        String kind = flag.split(":", 2)[0];
        if (!kind.equals("-ea") && !kind.equals("-da") && !flag.equals("-esa") && !flag.equals("-dsa")) {
            throw new IllegalArgumentException(flag + " is not an assertion flag");
        }
        assertionFlags.add(flag);
        return this;
    }

    /** Lets the guest load classes that use the preview features of Java 25. */
    public BelljarBuilder enablePreview() {
        previewEnabled = true;
        return this;
    }

    /** The size that the guest heap may grow to: at least 2 MiB, and 256 MiB by default. */
    public BelljarBuilder maxHeapBytes(long bytes) {
        maxHeapBytes = atLeast(2 * MIB, bytes, "the heap");
        return this;
    }

    /** The stack of each guest thread: from 64 KiB to 1 GiB, and 1 MiB by default. */
    public BelljarBuilder stackBytes(long bytes) {
        if (bytes > KIB * MIB) {
            throw new IllegalArgumentException("a stack may have at most 1g");
        }
        stackBytes = atLeast(64 * KIB, bytes, "a stack");
        return this;
    }

    /** The size above which compiled code is evicted: by default 240 MiB, and in a sandbox at most the size of the heap. */
    public BelljarBuilder codeCacheBytes(long bytes) {
        codeCacheBytes = atLeast(KIB, bytes, "the code cache");
        return this;
    }

    /** For finding bugs in Belljar: collects and verifies the heap each time this many bytes have been allocated. */
    public BelljarBuilder gcStressBytes(long bytes) {
        if (bytes <= 0) {
            throw new IllegalArgumentException("the distance between collections must be positive");
        }
        gcStressBytes = bytes;
        return this;
    }

    /** Checks every call that C makes through JNI for misuse, as {@code -Xcheck:jni} does. */
    public BelljarBuilder checkJni() {
        checksJni = true;
        return this;
    }

    /** How guest code is executed: {@link Engine#MIXED} by default. */
    public BelljarBuilder engine(Engine choice) {
        engine = choice;
        return this;
    }

    /** Adds a topic to the log. */
    public BelljarBuilder log(Topic topic) {
        topics.add(LogTopic.valueOf(topic.name()));
        return this;
    }

    /** Where the log goes: the host's standard error by default. */
    public BelljarBuilder logTo(PrintStream stream) {
        log = stream;
        return this;
    }

    /** The guest's standard input. */
    public BelljarBuilder input(InputStream stream) {
        surroundings.input = stream;
        return this;
    }

    /** The guest's standard output. */
    public BelljarBuilder output(OutputStream stream) {
        surroundings.output = stream;
        return this;
    }

    /** The guest's standard error. */
    public BelljarBuilder errorOutput(OutputStream stream) {
        surroundings.errorOutput = stream;
        return this;
    }

    /** The guest's environment variables, in place of the host's. It sees them without a grant, unless there is a policy file. */
    public BelljarBuilder environment(Map<String, String> variables) {
        surroundings.environment = Map.copyOf(variables);
        return this;
    }

    /** Lets the guest read a file, or a directory with all that is under it. */
    public BelljarBuilder allowRead(Path path) {
        surroundings.readable.add(path);
        return this;
    }

    /** Lets the guest create, change and delete a file, or whatever is under a directory. It does not include reading. */
    public BelljarBuilder allowWrite(Path path) {
        surroundings.writable.add(path);
        return this;
    }

    /** Lets the guest connect to and listen on {@code HOST[:PORT]}, {@code HOST:LOW-HIGH} or {@code unix:PATH}. */
    public BelljarBuilder allowNet(String endpoint) {
        surroundings.endpoints.add(endpoint);
        return this;
    }

    /** Lets the guest start, list and end processes. A child is not confined, so this gives away everything else too. */
    public BelljarBuilder allowRun() {
        surroundings.allowsRun = true;
        return this;
    }

    /** Shows the guest the host's environment variables and user. */
    public BelljarBuilder allowEnvironment() {
        surroundings.allowsEnvironment = true;
        return this;
    }

    /** Lets the guest use native code and {@code Unsafe}, and open the JDK's modules. This gives away everything else too. */
    public BelljarBuilder allowNative() {
        surroundings.allowsNative = true;
        return this;
    }

    /** Gives code further rights by where it came from and who signed it, from a file in the JDK's classic policy syntax. */
    public BelljarBuilder policy(Path file) {
        surroundings.policyFile = file;
        return this;
    }

    /** Writes a line for each access that is allowed or denied. The stream stays open. */
    public BelljarBuilder audit(OutputStream log) {
        surroundings.audit = log;
        return this;
    }

    /** The files that the guest sees, in place of the host's. Paths must be Unix-style, and grants name paths in this file system. The JDK and the guest's code, named by absolute paths, stay visible. */
    public BelljarBuilder fileSystem(FileSystem files) {
        surroundings.fileSystem = files;
        return this;
    }

    /** Gives the guest this process's standard streams, in place of any set here. */
    public BelljarBuilder inheritStreams() {
        surroundings.inheritsStreams = true;
        return this;
    }

    /** Implements the guest's static native methods of this name, such as {@code com.example.Host.log}. Any of its code may call them. */
    public BelljarBuilder hostFunction(String name, HostFunction function) {
        if (name.lastIndexOf('.') <= 0) {
            throw new IllegalArgumentException(name + " is not of the form CLASS.METHOD");
        }
        hostFunctions.put(name, Crossing.adapt(function));
        return this;
    }

    /** The most threads, virtual ones and {@code main} included, that the guest may have: in a sandbox 128 by default. One more is an {@code OutOfMemoryError}. */
    public BelljarBuilder maxThreads(int count) {
        maxThreads = positive(count, "the number of threads");
        return this;
    }

    /** Stops the VM when its run, or any one call from the host, has taken this long. The first includes the boot. */
    public BelljarBuilder timeout(Duration time) {
        timeoutNanos = positive(TimeUnit.NANOSECONDS.convert(time), "the timeout");
        return this;
    }

    /** Stops the VM when it has used this much processor time in all, booting, compiling and collecting included. */
    public BelljarBuilder cpuTime(Duration time) {
        cpuNanos = positive(TimeUnit.NANOSECONDS.convert(time), "the processor time");
        return this;
    }

    /** Stops the VM when it has executed this many bytecodes since its boot, give or take 128 for each frame on its stacks. */
    public BelljarBuilder fuel(long bytecodes) {
        fuel = Math.min(positive(bytecodes, "the fuel"), Limits.NONE - 1);
        return this;
    }

    /** Stops the VM when it writes more than this to its standard output and error together. What fits is written. */
    public BelljarBuilder maxOutputBytes(long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("the output limit must not be negative");
        }
        surroundings.maxOutputBytes = bytes;
        return this;
    }

    /** Lets the guest do whatever the host process may: use any file, the network and other programs. */
    public BelljarBuilder allowAllAccess() {
        surroundings.allowsAll = true;
        return this;
    }

    /**
     * Gives the guest the whole process, as a launcher does: all access, the process's signals, and its standard
     * streams and environment.
     */
    public BelljarBuilder ownProcess() {
        ownsProcess = true;
        return inheritStreams().allowEnvironment().allowAllAccess();
    }

    /**
     * Starts from a file made by {@link #writeBootImage} instead of booting the class library. An image that is missing or
     * damaged, or was made with another build, engine, locale or setting of the library, is passed over. It is code, so keep it
     * where no guest can write.
     */
    public BelljarBuilder bootImage(Path file) {
        bootImage = file;
        return this;
    }

    /** The command-line options that the guest's runtime management bean reports. */
    public BelljarBuilder reportedOptions(List<String> options) {
        reportedOptions = List.copyOf(options);
        return this;
    }

    /**
     * Makes a VM for the program. Nothing of the guest runs until {@link Belljar#run()}.
     *
     * @throws IllegalArgumentException if a grant or the policy file is malformed, or the heap cannot be reserved
     * @throws IllegalStateException if this host cannot run Belljar; the message says what it lacks
     */
    public Belljar build(Program program) {
        return make(program);
    }

    /** Like {@link #build(Program)}, but for a VM whose methods the host will call. It boots at the first call. */
    public Belljar build() {
        return make(null);
    }

    private Belljar make(@Nullable Program program) {
        return new Belljar(optionsFor(program, false), program, bootImage);
    }

    /**
     * Boots a VM like those that this builder makes, and writes it to a file for {@link #bootImage}. It takes some seconds.
     *
     * @throws IOException if the file cannot be written, or such a VM cannot be saved
     */
    public void writeBootImage(Path file) throws IOException {
        try (Vm vm = new Vm(optionsFor(Program.ofJar(Path.of(ImageBuilder.classPath())), true))) {
            vm.writeBootImage(file);
        } catch (VmFault fault) {
            throw new IOException(fault.getMessage(), fault);
        }
    }

    /** An image serves sandboxes and plain runs alike, so its code has the guards and counts no fuel. */
    private VmOptions optionsFor(@Nullable Program program, boolean forImage) {
        requireSuitableHost();
        Map<String, String> allProperties = propertiesFor(program == null ? Program.ofClass("") : program);
        long defaultCodeBytes =
                surroundings.allowsAll ? DEFAULT_CODE_CACHE_BYTES : Math.min(DEFAULT_CODE_CACHE_BYTES, maxHeapBytes);
        return new VmOptions(
                maxHeapBytes,
                stackBytes,
                ExecutionMode.valueOf(engine.name()),
                codeCacheBytes == 0 ? defaultCodeBytes : codeCacheBytes,
                forImage ? IMAGE_COLLECTION_BYTES : gcStressBytes,
                Set.copyOf(topics),
                log,
                allProperties,
                List.copyOf(assertionFlags),
                previewEnabled,
                checksJni,
                reportedOptions,
                ownsProcess && !forImage,
                surroundings.gateFor(program, allProperties),
                forImage ? Confinement.GRANTS : surroundings.confinement(),
                forImage ? Limits.UNLIMITED : limits(),
                Map.copyOf(hostFunctions));
    }

    private Map<String, String> propertiesFor(Program program) {
        Map<String, String> all = new LinkedHashMap<>(properties);
        List<String> command = new ArrayList<>(program.arguments());
        command.addFirst(program.name());
        all.put("sun.java.command", String.join(" ", command));
        all.put("sun.java.launcher", "SUN_STANDARD");
        if (program.kind() == Program.Kind.JAR) {
            all.put(CLASS_PATH, program.name());
        } else if (program.kind() == Program.Kind.MODULE) {
            all.put("jdk.module.main", program.name().split("/", 2)[0]);
        } else if (program.kind() == Program.Kind.SOURCE) {
            all.put("sun.java.launcher.mode", "source");
            ModuleOption.ADD_MODULES.addTo(all, "ALL-DEFAULT");
        }
        if (!surroundings.allowsAll
                && (program.kind() != Program.Kind.MODULE
                        || !all.getOrDefault(CLASS_PATH, "").isEmpty())) {
            all.put(CLASS_PATH, Surroundings.withoutEmptyEntries(all.getOrDefault(CLASS_PATH, "")));
        }
        return all;
    }

    private Limits limits() {
        if (surroundings.allowsAll) {
            return new Limits(maxThreads, timeoutNanos, cpuNanos, fuel, Limits.NONE, Limits.NONE, Limits.NONE);
        }
        long threads = maxThreads == Limits.NONE ? SANDBOX_THREADS : maxThreads;
        return new Limits(
                threads,
                timeoutNanos,
                cpuNanos,
                fuel,
                BASE_RAW_BYTES + maxHeapBytes,
                BASE_METADATA_BYTES + maxHeapBytes,
                threads * stackBytes);
    }

    private static long positive(long amount, String what) {
        if (amount <= 0) {
            throw new IllegalArgumentException(what + " must be positive");
        }
        return amount;
    }

    private static void requireSuitableHost() {
        String system = System.getProperty("os.name");
        if (!system.equals("Linux")) {
            throw new IllegalStateException("Belljar runs on Linux only, and this is " + system);
        }
        String release = System.getProperty("java.specification.version");
        if (!release.equals("25")) {
            throw new IllegalStateException("Belljar boots the class library of JDK 25, and this is JDK " + release);
        }
        if (!Object.class.getModule().isExported("jdk.internal.misc", Belljar.class.getModule())) {
            throw new IllegalStateException(
                    "Belljar needs the host JVM to be started with --add-opens java.base/jdk.internal.misc=ALL-UNNAMED");
        }
    }

    private static long atLeast(long minimum, long bytes, String what) {
        if (bytes < minimum) {
            throw new IllegalArgumentException(what + " needs at least " + minimum / KIB + "k");
        }
        return bytes;
    }
}
