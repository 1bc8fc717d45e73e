package dev.belljar.benchmarks;

import dev.belljar.api.Belljar;
import dev.belljar.api.BelljarBuilder;
import dev.belljar.api.Engine;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The parameters of one JMH trial, and the workload that is set up from them. */
@State(Scope.Thread)
public class Trial {
    private static final String KERNELS = "dev.belljar.benchmarks.guest.kernels.";

    /** A bundled class, or one on {@link #classPath}. */
    @Param({KERNELS + "Fib", KERNELS + "Sieve", KERNELS + "BinaryTrees"})
    public String workload = "";

    @Param
    public Contender contender = Contender.JIT;

    @Param("")
    public String classPath = "";

    /** Options for Belljar, one to a line. */
    @Param("")
    public String vmOptions = "";

    @SuppressWarnings("NullAway.Init") // JMH calls open first.
    private Session session;

    @Setup(Level.Trial)
    public void open() throws IOException {
        List<Path> entries = new ArrayList<>(List.of(Suite.location()));
        if (!classPath.isEmpty()) {
            Stream.of(classPath.split(File.pathSeparator)).map(Path::of).forEach(entries::add);
        }
        session = contender == Contender.HOST
                ? new HostSession(workload, entries)
                : new GuestSession(workload, configureGuest().classPath(entries));
        // An empty batch waits until the guest has booted.
        session.run(0);
    }

    private BelljarBuilder configureGuest() {
        BelljarBuilder builder = vmOptions.isEmpty()
                ? Belljar.builder()
                        .allowAllAccess()
                        .maxHeapBytes(Runtime.getRuntime().maxMemory())
                : ServiceLoader.load(OptionParser.class)
                        .findFirst()
                        .orElseThrow()
                        .parse(vmOptions.lines().toList());
        return contender == Contender.INTERPRETER ? builder.engine(Engine.INTERPRETED) : builder;
    }

    Session session() {
        return session;
    }

    @TearDown(Level.Trial)
    public void close() throws IOException {
        session.close();
    }
}
