package dev.belljar.jit;

import dev.belljar.jit.build.Bets;
import dev.belljar.jit.build.GraphBuilder;
import dev.belljar.jit.graph.Bailout;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.runtime.Compilation;
import dev.belljar.jit.runtime.ExitPlan;
import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.MethodCompiler;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.LogTopic;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.runtime.VmFault;
import dev.belljar.vm.threads.GuestThread;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Decides when a method or a loop is compiled, and when its exits call for compiling it again. */
public final class JitCompiler implements MethodCompiler {
    /** The service's entry point. */
    public static final class Service implements Provider {
        /** Called by the service loader. */
        public Service() {}

        @Override
        public MethodCompiler create(Vm vm) {
            return new JitCompiler(vm);
        }
    }

    private static final int ITERATIONS_PER_CALL = 8;
    private static final int URGENT_FACTOR = 4;
    /** An exit is far cheaper than a compilation, and code stays in use until its successor is ready. */
    private static final int EXITS_BEFORE_RECOMPILING = 64;

    private static final int MAX_BACKOFF_SHIFT = 16;
    /** What an exit costs, in calls. */
    private static final int HEAT_PER_EXIT = 16;

    /** Code that has lost this many bets on the targets of mutable call sites makes no more. */
    private static final int MAX_RETARGETINGS = 5;
    /** Once safepoints have sent this many loops back to the interpreter, new code waits for them where it is. */
    private static final int MAX_DISTURBANCES = 4;

    private final Vm vm;
    private final Settings settings = Settings.fromHost();
    private final Map<RegisterCode, Unit> units = new ConcurrentHashMap<>();
    private final AtomicLong compiled = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();
    private final AtomicLong nanos = new AtomicLong();
    private final LongAdder exits = new LongAdder();
    private final AtomicLong disturbances = new AtomicLong();
    private final CodeCache cache;
    private volatile @Nullable Pipeline pipeline;
    private volatile @Nullable CompileQueue queue;

    private JitCompiler(Vm vm) {
        this.vm = vm;
        cache = new CodeCache(vm);
        vm.heap().roots().register(cache);
    }

    private Unit unitOf(RegisterCode code) {
        Unit unit = units.get(code);
        if (unit == null) {
            units.putIfAbsent(code, new Unit(code, GraphBuilder.METHOD_ENTRY));
            unit = Objects.requireNonNull(units.get(code));
        }
        return unit;
    }

    @Override
    public void methodIsWarm(GuestThread thread, RegisterCode code) {
        warm(thread, unitOf(code), CALLS_PER_REPORT, settings.callThreshold());
    }

    @Override
    public @Nullable Code loopIsWarm(GuestThread thread, RegisterCode code, int headPosition) {
        Unit method = unitOf(code);
        Unit loop = method.loopAt(headPosition);
        int heat = ITERATIONS_PER_REPORT / ITERATIONS_PER_CALL;
        // A method that is called once has no use for compiled code at its start.
        warm(thread, method, heat, code.invocations() > 2 ? settings.callThreshold() : Long.MAX_VALUE);
        // One that is called often will soon be entered compiled, so its loops must show that they are long.
        long ownThreshold = settings.loopThreshold() / ITERATIONS_PER_CALL;
        warm(thread, loop, heat, method.queued ? 4 * ownThreshold : ownThreshold);
        Unit.Result result = loop.current;
        return result == null ? null : result.code();
    }

    private void warm(GuestThread thread, Unit unit, int heat, long threshold) {
        unit.heat += heat;
        if (unit.heat >= threshold && unit.current == null && !unit.queued && !unit.refused) {
            if (settings.foreground()) {
                compile(thread, unit, false);
            } else {
                queue().add(unit);
            }
        }
    }

    private void exited(Unit unit, Compilation compilation, ExitPlan plan) {
        exits.increment();
        boolean disturbed = GuestThread.current().isAskedToPoll() && disturbances.incrementAndGet() >= MAX_DISTURBANCES;
        RegisterCode code = plan.innermost().code();
        int position = plan.innermost().position();
        vm.observer().leftCompiledCode(code.method(), code.bci(position), plan.reason());
        if (plan.reason() == ExitReason.OUTER_LOOP) {
            code.reportLoopSoon(position);
            return;
        }
        if (plan.reason().mark != 0) {
            code.mark(position, plan.reason().mark);
        }
        Unit.Result current = unit.current;
        if (current == null || current.compilation() != compilation) {
            return;
        }
        if (settings.foreground()) {
            cache.evict(unit, "it took an exit");
            return;
        }
        unit.heat += HEAT_PER_EXIT;
        // A wrong guess about a loop sends the whole loop back to the interpreter, and unprofiled code is mostly exits.
        int patience = plan.reason().mark != 0 || disturbed || vm.compilesAtFirstCall()
                ? 1
                : unit.entersAtLoop() ? 4 : EXITS_BEFORE_RECOMPILING;
        if (++unit.exits >= patience << Math.min(unit.timesCompiled - 1, MAX_BACKOFF_SHIFT) && !unit.queued) {
            unit.timesRetargeted += plan.reason() == ExitReason.RETARGETED ? 1 : 0;
            if (vm.logs(LogTopic.JIT)) {
                vm.log(
                        "jit",
                        "recompiling " + unit + " after " + unit.exits + " exits, the last " + plan.reason() + " in "
                                + code.method() + " @" + code.bci(position));
            }
            queue().add(unit);
        }
    }

    @Override
    public void compileAndWait(GuestThread thread, GuestMethod method) {
        compile(thread, unitOf(method.registerCode()), false);
    }

    private void compile(GuestThread thread, Unit unit, boolean inBackground) {
        long start = System.nanoTime();
        int mark = thread.markLocals();
        try {
            Bets bets = new Bets(
                    unit.timesRetargeted < MAX_RETARGETINGS,
                    disturbances.get() < MAX_DISTURBANCES && !vm.observer().samplesTime());
            Unit.Result result = pipeline()
                    .compile(thread, unit, bets, inBackground, (compilation, plan) -> exited(unit, compilation, plan));
            unit.exits = 0;
            unit.heat = 0;
            unit.timesCompiled++;
            cache.install(unit, result);
            compiled.incrementAndGet();
            report(unit, result.codeBytes() + " bytes of host code", start);
            if (vm.logs(LogTopic.JIT)) {
                vm.log(
                        "jit",
                        "compiled " + unit + ": " + result.codeBytes() + " bytes in "
                                + (System.nanoTime() - start) / 1000 + " us");
            }
        } catch (Bailout e) {
            refuse(unit, e.getMessage(), start);
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            if (settings.checkGraphs()) {
                throw new VmFault("The compiler failed on " + unit, e);
            }
            refuse(unit, "internal error: " + e, start);
        } finally {
            thread.releaseLocals(mark);
            nanos.addAndGet(System.nanoTime() - start);
        }
    }

    private void report(Unit unit, String outcome, long startNanos) {
        String entry = unit.entersAtLoop() ? "from the loop at @" + unit.code.bci(unit.position) : "from its start";
        vm.observer().compiled(unit.code.method(), entry + ": " + outcome, System.nanoTime() - startNanos);
    }

    private void refuse(Unit unit, @Nullable String reason, long startNanos) {
        report(unit, "refused, " + reason, startNanos);
        unit.refused = true;
        failed.incrementAndGet();
        if (vm.logs(LogTopic.JIT)) {
            vm.log("jit", "cannot compile " + unit + ": " + reason);
        }
    }

    private int compiledBytes(GuestMethod method) {
        Unit unit = units.get(method.registerCode());
        Unit.Result result = unit == null ? null : unit.current;
        return result == null ? 0 : result.codeBytes();
    }

    /** A racing thread may make a second, which does no harm. */
    private Pipeline pipeline() {
        Pipeline known = pipeline;
        if (known == null) {
            known = new Pipeline(vm, settings, this::compiledBytes);
            pipeline = known;
        }
        return known;
    }

    private synchronized CompileQueue queue() {
        CompileQueue known = queue;
        if (known == null) {
            known = new CompileQueue(
                    vm, (long) URGENT_FACTOR * settings.callThreshold(), (thread, unit) -> compile(thread, unit, true));
            queue = known;
        }
        return known;
    }

    @Override
    public void forget(Set<GuestClass> unloaded) {
        units.keySet().removeIf(code -> unloaded.contains(code.method().owner()));
        cache.forget(unloaded);
        CompileQueue started = queue;
        if (started != null) {
            started.forget(unloaded);
        }
    }

    @Override
    public Counts counts() {
        return new Counts(compiled.get(), failed.get(), nanos.get(), exits.sum(), cache.usedBytes());
    }
}
