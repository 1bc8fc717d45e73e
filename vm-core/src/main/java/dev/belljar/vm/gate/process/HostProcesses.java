package dev.belljar.vm.gate.process;

import dev.belljar.vm.gate.HostGate;
import dev.belljar.vm.gate.NativeText;
import dev.belljar.vm.gate.descriptor.Descriptor;
import dev.belljar.vm.gate.descriptor.StreamSink;
import dev.belljar.vm.gate.descriptor.StreamSource;
import dev.belljar.vm.gate.files.FileNames;
import dev.belljar.vm.gate.files.OpenFile;
import dev.belljar.vm.gate.policy.Access;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;

/** Starts and finds processes. A guest needs no grant to see itself and its children. Any thread may use it. */
public final class HostProcesses {
    private static final int INPUT = 0;
    private static final int OUTPUT = 1;
    private static final int ERROR = 2;

    /** A grandchild can keep a stream open long after the child has ended. */
    private static final Duration DRAIN_TIME = Duration.ofSeconds(1);

    private static final Duration WAKE_INTERVAL = Duration.ofMillis(10);

    private final HostGate gate;
    private final Map<Long, Child> children = new ConcurrentHashMap<>();

    private record Child(Process process, List<Thread> inputPumps, List<Thread> outputPumps) {}

    public HostProcesses(HostGate gate) {
        this.gate = gate;
    }

    /** Returns the process id. Each of the launch's streams becomes the guest's end of its new pipe, or else -1. */
    public long start(Launch launch) throws IOException {
        gate.policy().check(new Access.Run(launch.command().getFirst()));
        int[] streams = launch.streams();
        ProcessBuilder builder = new ProcessBuilder(launch.command())
                .redirectErrorStream(launch.errorsToOutput())
                .redirectInput(redirect(streams[INPUT], INPUT))
                .redirectOutput(redirect(streams[OUTPUT], OUTPUT))
                .redirectError(redirect(streams[ERROR], ERROR));
        if (FileNames.isOnHost(launch.directory())) {
            builder.directory(launch.directory().toFile());
        }
        setEnvironment(builder.environment(), launch.environment() != null ? launch.environment() : gate.environment());
        Process process;
        try {
            process = builder.start();
        } catch (IOException failure) {
            // The guest's library adds the program's name once more.
            throw failure.getCause() instanceof IOException cause ? cause : failure;
        }
        Child child = new Child(process, new ArrayList<>(), new ArrayList<>());
        int[] pipes = {Launch.PIPE, Launch.PIPE, Launch.PIPE};
        try {
            Redirect[] redirects = {builder.redirectInput(), builder.redirectOutput(), builder.redirectError()};
            for (int role = INPUT; role <= ERROR; role++) {
                if (redirects[role] == Redirect.PIPE) {
                    pipes[role] = connect(child, role, streams[role]);
                }
            }
        } catch (IOException failure) {
            process.destroyForcibly();
            for (int pipe : pipes) {
                if (pipe != Launch.PIPE) {
                    gate.descriptors().close(pipe);
                }
            }
            throw failure;
        }
        System.arraycopy(pipes, 0, streams, 0, pipes.length);
        children.put(process.pid(), child);
        return process.pid();
    }

    // The host keeps the exact bytes of the variables that are left alone, even where it cannot decode them.
    private static void setEnvironment(Map<String, String> inherited, Map<String, String> wanted) {
        Map<String, String> missing = new HashMap<>();
        wanted.forEach((name, value) -> missing.put(asGuestSees(name), asGuestSees(value)));
        inherited
                .entrySet()
                .removeIf(entry -> !missing.remove(asGuestSees(entry.getKey()), asGuestSees(entry.getValue())));
        inherited.putAll(missing);
    }

    private static String asGuestSees(String text) {
        return NativeText.decode(NativeText.encode(text));
    }

    private Redirect redirect(int number, int role) throws IOException {
        if (number == Launch.PIPE) {
            return Redirect.PIPE;
        }
        Descriptor descriptor = gate.descriptors().get(number);
        if (gate.isInherited(descriptor, role)) {
            return Redirect.INHERIT;
        }
        if (descriptor instanceof OpenFile file && FileNames.isOnHost(file.path())) {
            // The guest has emptied the file already if it wanted that.
            return role == INPUT
                    ? Redirect.from(file.path().toFile())
                    : Redirect.appendTo(file.path().toFile());
        }
        return Redirect.PIPE;
    }

    private int connect(Child child, int role, int number) throws IOException {
        Process process = child.process();
        Descriptor childEnd = role == INPUT
                ? new StreamSink(process.getOutputStream(), true)
                : new StreamSource(
                        role == OUTPUT ? process.getInputStream() : process.getErrorStream(),
                        true,
                        gate.blockedCalls());
        if (number == Launch.PIPE) {
            return gate.descriptors().add(childEnd);
        }
        Descriptor guestEnd = gate.descriptors().get(number).retain();
        if (role == INPUT) {
            child.inputPumps().add(StreamPump.start(guestEnd, childEnd, process::isAlive));
        } else {
            child.outputPumps().add(StreamPump.start(childEnd, guestEnd, () -> true));
        }
        return Launch.PIPE;
    }

    /** Waits for a child's exit status, and forgets the child if told to reap it. Empty for any other process. */
    public OptionalInt awaitExit(long pid, boolean reap) throws IOException {
        Child child = children.get(pid);
        if (child == null) {
            return OptionalInt.empty();
        }
        int status = gate.blockedCalls().await(child.process().onExit()).exitValue();
        try {
            for (Thread pump : child.inputPumps()) {
                do {
                    gate.blockedCalls().wake(pump.threadId());
                } while (!pump.join(WAKE_INTERVAL));
            }
            for (Thread pump : child.outputPumps()) {
                pump.join(DRAIN_TIME);
            }
        } catch (InterruptedException _) {
            throw new InterruptedIOException("The host interrupted the thread");
        }
        if (reap) {
            children.remove(pid);
        }
        return OptionalInt.of(status);
    }

    public long ownId() {
        return ProcessHandle.current().pid();
    }

    /** A live process that the guest may see. */
    public Optional<ProcessHandle> find(long pid) {
        boolean visible =
                pid == ownId() || children.containsKey(pid) || gate.policy().allows(new Access.ControlProcesses());
        return visible ? ProcessHandle.of(pid) : Optional.empty();
    }

    /** What is known of a process. Its command line can hold secrets, so even this process's needs the grant. */
    public Optional<ProcessHandle.Info> describe(long pid) {
        return children.containsKey(pid) || gate.policy().allows(new Access.ControlProcesses())
                ? ProcessHandle.of(pid).map(ProcessHandle::info)
                : Optional.empty();
    }

    /** The children of a process, or every process for the id 0. */
    public List<ProcessHandle> list(long parent) {
        gate.policy().check(new Access.ControlProcesses());
        return (parent == 0
                        ? ProcessHandle.allProcesses()
                        : ProcessHandle.of(parent).stream().flatMap(ProcessHandle::children))
                .toList();
    }

    public boolean destroy(ProcessHandle process, boolean forcibly) {
        if (!children.containsKey(process.pid())) {
            gate.policy().check(new Access.ControlProcesses());
        }
        return process.pid() != ownId() && (forcibly ? process.destroyForcibly() : process.destroy());
    }

    public void destroyChildren() {
        for (Child child : children.values()) {
            child.process().toHandle().destroyForcibly();
        }
    }
}
