package dev.belljar.vm.diagnostics;

import dev.belljar.gc.CollectionKind;
import dev.belljar.gc.CollectionReport;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.runtime.VmObserver;
import dev.belljar.vm.threads.Frames;
import dev.belljar.vm.threads.GuestThread;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Samples guest stacks. A timer asks threads for samples, and each walks its own stack at its next poll, so nothing
 * stops the world. A waiting thread answers when it wakes, for the whole wait, as its stack has not changed.
 */
public final class Sampler implements VmObserver {
    /** What a sample stands for. Weights are bytes for {@code ALLOC}, and otherwise nanoseconds. */
    public enum Event {
        CPU,
        WALL,
        ALLOC,
        LOCK
    }

    /** Times are the VM's uptime. */
    public record Sample(StackNode stack, long startNanos, long endNanos, long weight) {}

    /** The samples of one thread, in order. */
    public record Track(String threadName, List<Sample> samples) {}

    /** Something that the VM did. The kind is "collection", "compilation" or "exit". */
    public record Incident(String kind, String subject, String detail, long startNanos, long nanos) {}

    private static final long BYTES_PER_SAMPLE = 256 << 10;
    private static final int MAX_DEPTH = 2048;
    private static final int MAX_EXITS = 100_000;

    /** The library's own threads, whose idleness would be most of a wall-clock profile. */
    private static final Set<String> HOUSEKEEPERS = Set.of(
            "java/lang/ref/Reference$ReferenceHandler",
            "java/lang/ref/Finalizer$FinalizerThread",
            "jdk/internal/misc/InnocuousThread");

    private final Vm vm;
    private final Event event;
    private final long intervalNanos;
    private final StackNode root = StackNode.newRoot();
    private final Map<GuestThread, Track> tracks = new LinkedHashMap<>();
    private final List<Incident> incidents = new ArrayList<>();
    private final AtomicLong exits = new AtomicLong();
    private volatile boolean recording;

    public Sampler(Vm vm, Event event, long intervalNanos) {
        this.vm = vm;
        this.event = event;
        this.intervalNanos = intervalNanos;
    }

    public synchronized List<Track> tracks() {
        return tracks.values().stream()
                .map(track -> new Track(track.threadName(), List.copyOf(track.samples())))
                .toList();
    }

    public synchronized List<Incident> incidents() {
        return List.copyOf(incidents);
    }

    @Override
    public void programStarts(GuestThread thread) {
        recording = true;
        if (samplesTime()) {
            Runnable tick = event == Event.CPU ? new CpuClock() : new WallClock();
            tick.run();
            Thread.ofPlatform().name("belljar-sampler").daemon().start(() -> {
                while (recording && !vm.isStopping()) {
                    // An uneven period keeps the timer from falling in step with the program.
                    LockSupport.parkNanos(
                            intervalNanos / 2 + ThreadLocalRandom.current().nextLong(intervalNanos));
                    tick.run();
                }
            });
        }
    }

    @Override
    public void programEnds(GuestThread thread) {
        vm.safepoints().stopTheWorld(thread);
        try {
            vm.threads().all().forEach(GuestThread::giveRequestedSample);
            recording = false;
        } finally {
            vm.safepoints().resume();
        }
    }

    private final class WallClock implements Runnable {
        private long last = System.nanoTime();

        @Override
        public void run() {
            long elapsed = System.nanoTime() - last;
            last += elapsed;
            vm.threads().all().forEach(thread -> thread.requestSample(elapsed));
        }
    }

    /** A thread's processor time is saved up until a tick finds it at work, so that none is charged to a wait. */
    private final class CpuClock implements Runnable {
        private final ThreadMXBean clocks = ManagementFactory.getThreadMXBean();
        private final Map<GuestThread, Account> accounts = new WeakHashMap<>();
        private boolean started;

        private static final class Account {
            long usedNanos;
            long chargedNanos;
        }

        @Override
        public void run() {
            for (GuestThread thread : vm.threads().all()) {
                boolean inVm = thread.isRunning();
                if (!started || inVm || thread.hostThread().getState() == Thread.State.RUNNABLE) {
                    charge(thread, inVm);
                }
            }
            started = true;
        }

        /** A host call may be computing or waiting for input, and only the thread's clock tells which. */
        private void charge(GuestThread thread, boolean inVm) {
            Account account = accounts.computeIfAbsent(thread, _ -> new Account());
            long used = clocks.getThreadCpuTime(thread.hostThread().threadId());
            boolean atWork = inVm || used - account.usedNanos >= intervalNanos / 2;
            account.usedNanos = used;
            if (!started) {
                account.chargedNanos = used;
            } else if (atWork && used > account.chargedNanos) {
                thread.requestSample(used - account.chargedNanos);
                account.chargedNanos = used;
            }
        }
    }

    @Override
    public void sampled(GuestThread thread, long weight) {
        if (event != Event.WALL
                || thread.object() == 0
                || !HOUSEKEEPERS.contains(vm.classes().of(thread.object()).name())) {
            add(thread, null, weight);
        }
    }

    @Override
    public void allocating(GuestThread thread, int shape, long bytes) {
        // Otherwise the time that this took would go to whichever method is entered next.
        thread.giveRequestedSample();
        if (event == Event.ALLOC && ThreadLocalRandom.current().nextLong(BYTES_PER_SAMPLE) < bytes) {
            add(
                    thread,
                    Descriptors.sourceName(vm.classes().byShape(shape).descriptor()),
                    Math.max(bytes, BYTES_PER_SAMPLE));
        }
    }

    @Override
    public void waited(GuestThread thread, long nanos) {
        if (event != Event.LOCK) {
            return;
        }
        if (thread.status() == GuestThread.BLOCKED_ON_MONITOR) {
            add(thread, "[monitor]", nanos);
        } else if (thread.isParked()) {
            long blocker = Fields.get(thread, thread.object(), "parkBlocker");
            String name = blocker == 0 ? "" : vm.classes().of(blocker).javaName();
            if (name.startsWith("java.util.concurrent.locks.") && !name.endsWith("$ConditionObject")) {
                add(thread, name, nanos);
            }
        }
    }

    @Override
    public void collected(CollectionReport report) {
        String detail = (report.beforeBytes() >> 20) + " MiB to " + (report.afterBytes() >> 20) + " MiB";
        note("collection", report.kind() == CollectionKind.YOUNG ? "young" : "full", detail, report.pauseNanos());
        for (GuestThread thread : vm.threads().all()) {
            long weight = thread.hostThread() == Thread.currentThread() ? thread.takeSampleWeight() : 0;
            if (weight != 0) {
                add(thread, "[collector]", weight);
            }
        }
    }

    @Override
    public void compiled(GuestMethod method, String outcome, long nanos) {
        note("compilation", StackNode.nameOf(method), outcome, nanos);
    }

    @Override
    public void leftCompiledCode(GuestMethod method, int bci, Object reason) {
        if (exits.incrementAndGet() <= MAX_EXITS) {
            note("exit", StackNode.nameOf(method), reason + " at line " + method.lineAt(bci), 0);
        }
    }

    @Override
    public boolean samplesTime() {
        return event == Event.CPU || event == Event.WALL;
    }

    private synchronized void note(String kind, String subject, String detail, long nanos) {
        if (recording) {
            incidents.add(new Incident(kind, subject, detail, vm.uptimeNanos() - nanos, nanos));
        }
    }

    private void add(GuestThread thread, @Nullable String leaf, long weight) {
        if (!recording) {
            return;
        }
        List<StackNode.Site> sites = new ArrayList<>();
        if (leaf != null) {
            sites.add(StackNode.ofVm(leaf));
        }
        for (Frames frames = new Frames(thread); frames.next(); ) {
            if (sites.size() == MAX_DEPTH) {
                sites.add(StackNode.ofVm("[deeper frames]"));
                break;
            }
            if (!frames.method().isHidden()) {
                sites.add(new StackNode.Site(frames.method(), frames.bci(), kindOf(frames)));
            }
        }
        if (!sites.isEmpty()) {
            store(thread, sites, weight);
        }
    }

    private static StackNode.Kind kindOf(Frames frames) {
        if (frames.isCompiled()) {
            return frames.isInlined() ? StackNode.Kind.INLINED : StackNode.Kind.COMPILED;
        }
        return frames.bci() < 0 ? StackNode.Kind.NATIVE : StackNode.Kind.INTERPRETED;
    }

    /** Samples of one stack that follow each other become one. */
    private synchronized void store(GuestThread thread, List<StackNode.Site> sites, long weight) {
        StackNode stack = root;
        for (StackNode.Site site : sites.reversed()) {
            stack = stack.callee(site);
        }
        List<Sample> samples = tracks.computeIfAbsent(thread, _ -> new Track(thread.name(), new ArrayList<>()))
                .samples();
        long end = vm.uptimeNanos();
        long start = event == Event.ALLOC ? end : end - weight;
        Sample last = samples.isEmpty() ? null : samples.getLast();
        boolean adjoins = last != null && start - last.endNanos() < intervalNanos;
        if (last != null && adjoins && last.stack() == stack) {
            samples.set(samples.size() - 1, new Sample(stack, last.startNanos(), end, last.weight() + weight));
        } else {
            samples.add(new Sample(
                    stack, last != null && adjoins && event != Event.ALLOC ? last.endNanos() : start, end, weight));
        }
    }
}
