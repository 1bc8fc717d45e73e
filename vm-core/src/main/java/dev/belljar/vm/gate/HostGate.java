package dev.belljar.vm.gate;

import dev.belljar.vm.gate.descriptor.BlockedCalls;
import dev.belljar.vm.gate.descriptor.DescriptorTable;
import dev.belljar.vm.gate.descriptor.StreamSink;
import dev.belljar.vm.gate.descriptor.StreamSource;
import dev.belljar.vm.gate.policy.Access;
import dev.belljar.vm.gate.policy.AccessPolicy;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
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

    private HostGate(Builder builder) {
        policy = builder.policy;
        workingDirectory = builder.fileSystem.getPath(builder.workingDirectory).toAbsolutePath();
        environment = builder.environment;
        descriptors = new DescriptorTable(builder.maxHandles);
        try {
            descriptors.add(new StreamSource(builder.in, false, blockedCalls));
            descriptors.add(new StreamSink(builder.out, false));
            descriptors.add(new StreamSink(builder.err, false));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    /** The unrestricted gate of an ordinary run, on this process's streams, environment and directory. */
    public static HostGate ofThisProcess() {
        return builder(AccessPolicy.allowAll()).inheritStreams().inheritEnvironment().build();
    }

    /** Starts from no input, discarded output, no environment, and this process's file system and directory. */
    public static Builder builder(AccessPolicy policy) {
        return new Builder(policy);
    }

    public AccessPolicy policy() {
        return policy;
    }

    public Path workingDirectory() {
        return workingDirectory;
    }

    /** The guest's environment variables; none if the policy hides them. */
    public Map<String, String> environment() {
        if (!policy.allows(new Access.ReadEnvironment())) {
            return Map.of();
        }
        return environment == null ? System.getenv() : environment;
    }

    public DescriptorTable descriptors() {
        return descriptors;
    }

    public BlockedCalls blockedCalls() {
        return blockedCalls;
    }

    /**
     * Closes every descriptor and wakes every blocked call. Mapped files stay, so this is safe while guest threads
     * still run.
     */
    public void shutDown() {
        blockedCalls.shutDown();
        descriptors.closeAll();
    }

    /** Shuts down and releases everything. No guest thread may run afterwards, since mapped files are gone. */
    @Override
    public void close() {
        shutDown();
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

        private Builder(AccessPolicy policy) {
            this.policy = policy;
        }

        /** The guest's standard input. The gate never closes it, nor the two output streams. */
        public Builder input(InputStream stream) {
            in = stream;
            return this;
        }

        public Builder output(OutputStream stream) {
            out = stream;
            return this;
        }

        public Builder errorOutput(OutputStream stream) {
            err = stream;
            return this;
        }

        /** Uses this process's descriptors 0 to 2, with no buffer in between. */
        public Builder inheritStreams() {
            in = new FileInputStream(FileDescriptor.in);
            out = new FileOutputStream(FileDescriptor.out);
            err = new FileOutputStream(FileDescriptor.err);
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

        public HostGate build() {
            return new HostGate(this);
        }
    }
}
