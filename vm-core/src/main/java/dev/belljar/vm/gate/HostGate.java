package dev.belljar.vm.gate;

import dev.belljar.vm.gate.descriptor.BlockedCalls;
import dev.belljar.vm.gate.descriptor.Descriptor;
import dev.belljar.vm.gate.descriptor.DescriptorTable;
import dev.belljar.vm.gate.descriptor.OutputMeter;
import dev.belljar.vm.gate.descriptor.StreamSink;
import dev.belljar.vm.gate.descriptor.StreamSource;
import dev.belljar.vm.gate.files.DirectoryWatcher;
import dev.belljar.vm.gate.files.FileNames;
import dev.belljar.vm.gate.files.HostAttributes;
import dev.belljar.vm.gate.files.HostFiles;
import dev.belljar.vm.gate.files.Mappings;
import dev.belljar.vm.gate.files.PathGuard;
import dev.belljar.vm.gate.net.HostNetwork;
import dev.belljar.vm.gate.net.UnixSocket;
import dev.belljar.vm.gate.policy.Access;
import dev.belljar.vm.gate.policy.AccessPolicy;
import dev.belljar.vm.gate.policy.JdkFiles;
import dev.belljar.vm.gate.poll.Readiness;
import dev.belljar.vm.gate.process.HostProcesses;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything one VM can reach outside itself: files, the network, processes and facts about the machine. Each access
 * asks the {@link AccessPolicy} first. Any thread may use the gate. Its parts are made on first use, since few
 * programs need them all.
 */
public final class HostGate implements AutoCloseable {
    private final AccessPolicy policy;
    private final Path workingDirectory;
    private final @Nullable Map<String, String> environment;
    private final BlockedCalls blockedCalls = new BlockedCalls();
    private final DescriptorTable descriptors;
    private final List<Descriptor> inheritedStreams;
    private final int maxHandles;
    private final @Nullable OutputMeter outputMeter;
    private final FileNames names;
    private final PathGuard guard;
    private final HostFiles files;
    private final HostAttributes attributes;
    private volatile @Nullable ZipStreams zipStreams;
    private @Nullable Mappings mappings;
    private @Nullable Readiness readiness;
    private @Nullable HostNetwork network;
    private @Nullable HostProcesses processes;
    private @Nullable ByteBuffer runtimeImage;

    private HostGate(Builder builder) {
        policy = builder.policy;
        workingDirectory = builder.fileSystem.getPath(builder.workingDirectory).toAbsolutePath();
        environment = builder.environment;
        descriptors = new DescriptorTable(builder.maxHandles);
        maxHandles = builder.maxHandles;
        names = new FileNames(workingDirectory, List.copyOf(builder.hostPaths));
        guard = new PathGuard(policy, names);
        files = new HostFiles(guard, blockedCalls);
        attributes = new HostAttributes(guard);
        outputMeter = builder.maxOutputBytes == Long.MAX_VALUE ? null : new OutputMeter(builder.maxOutputBytes);
        List<Descriptor> standard = List.of(
                new StreamSource(builder.in, false, blockedCalls),
                new StreamSink(builder.out, false, outputMeter),
                new StreamSink(builder.err, false, outputMeter));
        inheritedStreams = builder.inheritsStreams ? standard : List.of();
        try {
            for (Descriptor stream : standard) {
                descriptors.add(stream);
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    /** Starts from no input, discarded output, no environment, and this process's file system and directory. */
    public static Builder builder(AccessPolicy policy) {
        return new Builder(policy);
    }

    public AccessPolicy policy() {
        return policy;
    }

    public void whenOutputIsExceeded(Runnable listener) {
        if (outputMeter != null) {
            outputMeter.whenExceeded(listener);
        }
    }

    public Path workingDirectory() {
        return workingDirectory;
    }

    /** The variables that the guest was given, or else this process's if the policy shows them. */
    public Map<String, String> environment() {
        if (environment != null) {
            return environment;
        }
        return policy.allows(new Access.ReadEnvironment()) ? System.getenv() : Map.of();
    }

    public DescriptorTable descriptors() {
        return descriptors;
    }

    public BlockedCalls blockedCalls() {
        return blockedCalls;
    }

    boolean inheritsStreams() {
        return !inheritedStreams.isEmpty();
    }

    /** Whether a descriptor is this process's own standard stream of that number. */
    public boolean isInherited(Descriptor descriptor, int number) {
        return inheritsStreams() && inheritedStreams.get(number) == descriptor;
    }

    public Machine machine() {
        return new Machine(this);
    }

    public FileNames names() {
        return names;
    }

    public HostFiles files() {
        return files;
    }

    public HostAttributes attributes() {
        return attributes;
    }

    public DirectoryWatcher newWatcher() throws IOException {
        return DirectoryWatcher.start(workingDirectory.getFileSystem(), guard, readiness());
    }

    public UnixSocket newUnixSocket() throws IOException {
        return new UnixSocket(network(), guard);
    }

    public ZipStreams zipStreams() {
        ZipStreams made = zipStreams;
        return made != null ? made : makeZipStreams();
    }

    private synchronized ZipStreams makeZipStreams() {
        if (zipStreams == null) {
            zipStreams = new ZipStreams(maxHandles);
        }
        return zipStreams;
    }

    public synchronized Mappings mappings() {
        if (mappings == null) {
            mappings = new Mappings(maxHandles);
        }
        return mappings;
    }

    public synchronized Readiness readiness() {
        if (readiness == null) {
            readiness = new Readiness(blockedCalls);
        }
        return readiness;
    }

    public synchronized HostNetwork network() {
        if (network == null) {
            network = new HostNetwork(policy, blockedCalls, readiness());
        }
        return network;
    }

    public synchronized HostProcesses processes() {
        if (processes == null) {
            processes = new HostProcesses(this);
        }
        return processes;
    }

    /** The JDK's module image, mapped until the gate is closed. It needs no grant. */
    public synchronized ByteBuffer runtimeImage() throws IOException {
        if (runtimeImage == null) {
            try (FileChannel image = FileChannel.open(JdkFiles.home().resolve("lib/modules"))) {
                runtimeImage = image.map(FileChannel.MapMode.READ_ONLY, 0, image.size());
            }
        }
        return runtimeImage;
    }

    /**
     * Closes every descriptor and wakes every blocked call. Mapped files stay, so this is safe while guest threads
     * still run.
     */
    public void shutDown() {
        blockedCalls.shutDown();
        descriptors.closeAll();
        synchronized (this) {
            // A sandboxed guest must not live on in its children.
            if (processes != null && !policy.isUnrestricted()) {
                processes.destroyChildren();
            }
        }
    }

    /** Shuts down and releases everything. No guest thread may run afterwards, since mapped files are gone. */
    @Override
    public synchronized void close() {
        shutDown();
        if (zipStreams != null) {
            zipStreams.endAll();
        }
        if (mappings != null) {
            mappings.unmapAll();
        }
        if (runtimeImage != null) {
            jdk.internal.misc.Unsafe.getUnsafe().invokeCleaner(runtimeImage);
            runtimeImage = null;
        }
        if (readiness != null) {
            try {
                readiness.close();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    /** Collects what a gate is made of. Used by one thread. */
    public static final class Builder {
        private static final int DEFAULT_MAX_HANDLES = 1 << 20;
        private static final int STANDARD_STREAMS = 3;

        private final AccessPolicy policy;
        private InputStream in = InputStream.nullInputStream();
        private OutputStream out = OutputStream.nullOutputStream();
        private OutputStream err = OutputStream.nullOutputStream();
        private @Nullable Map<String, String> environment = Map.of();
        private FileSystem fileSystem = FileSystems.getDefault();
        private String workingDirectory = "";
        private int maxHandles = DEFAULT_MAX_HANDLES;
        private long maxOutputBytes = Long.MAX_VALUE;
        private boolean inheritsStreams;
        private final List<Path> hostPaths = new ArrayList<>(JdkFiles.roots());

        private Builder(AccessPolicy policy) {
            this.policy = policy;
        }

        /** The guest's standard input. The gate never closes it, nor the two output streams. */
        public Builder input(InputStream stream) {
            in = stream;
            inheritsStreams = false;
            return this;
        }

        public Builder output(OutputStream stream) {
            out = stream;
            inheritsStreams = false;
            return this;
        }

        public Builder errorOutput(OutputStream stream) {
            err = stream;
            inheritsStreams = false;
            return this;
        }

        /** Uses this process's descriptors 0 to 2, with no buffer in between. */
        public Builder inheritStreams() {
            in = new FileInputStream(FileDescriptor.in);
            out = new FileOutputStream(FileDescriptor.out);
            err = new FileOutputStream(FileDescriptor.err);
            inheritsStreams = true;
            return this;
        }

        public Builder environment(Map<String, String> variables) {
            environment = Map.copyOf(variables);
            return this;
        }

        public Builder inheritEnvironment() {
            environment = null;
            return this;
        }

        /** The file system that the guest sees, through both {@code java.io} and NIO. It must have Unix-style paths. */
        public Builder fileSystem(FileSystem files) {
            fileSystem = files;
            return this;
        }

        /** Shows a host file or directory, read-only, to a guest that has its own file system: its class path, say. */
        public Builder lendHostPath(Path path) {
            hostPaths.add(path.toAbsolutePath().normalize());
            return this;
        }

        /** A directory of the guest's file system, against which relative paths are resolved. */
        public Builder workingDirectory(String directory) {
            workingDirectory = directory;
            return this;
        }

        /** The most descriptors that the guest may hold, and likewise mapped files and zip streams. */
        public Builder maxHandles(int limit) {
            if (limit < STANDARD_STREAMS) {
                throw new IllegalArgumentException("The three standard streams need more handles than " + limit);
            }
            maxHandles = limit;
            return this;
        }

        /** The most that the guest may write to its standard output and error together. */
        public Builder maxOutputBytes(long limit) {
            maxOutputBytes = limit;
            return this;
        }

        public HostGate build() {
            return new HostGate(this);
        }
    }
}
