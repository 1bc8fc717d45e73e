package dev.belljar.jit;

import dev.belljar.jit.build.Bets;
import dev.belljar.jit.build.Dependencies;
import dev.belljar.jit.build.GraphBuilder;
import dev.belljar.jit.build.InliningPolicy;
import dev.belljar.jit.emit.Emitter;
import dev.belljar.jit.emit.HostClass;
import dev.belljar.jit.graph.Bailout;
import dev.belljar.jit.graph.Graph;
import dev.belljar.jit.passes.Optimizer;
import dev.belljar.jit.runtime.Compilation;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/** Compiles one unit: builds its graph, optimises it, and emits a host class. Several threads may use it at once. */
final class Pipeline {
    /** Each attempt inlines less than the one before, until the host will take the result. */
    private static final int[] NODE_BUDGETS = {700, 350, 120, 0};

    private static final double[] MIN_FREQUENCIES = {0.2, 0.3, 0.5, 1};
    /** Larger code costs the host too much time, so it is accepted only if less inlining would not help. */
    private static final int PREFERRED_CODE_BYTES = 9000;

    private final Vm vm;
    private final Settings settings;
    private final Optimizer optimizer;
    private final ToIntFunction<GuestMethod> compiledBytes;

    Pipeline(Vm vm, Settings settings, ToIntFunction<GuestMethod> compiledBytes) {
        this.vm = vm;
        this.settings = settings;
        this.optimizer = new Optimizer(settings.disabledPasses(), settings.checkGraphs());
        this.compiledBytes = compiledBytes;
    }

    /** What the code refers to is left rooted in the thread's locals. */
    Unit.Result compile(
            GuestThread thread, Unit unit, Bets bets, boolean rehearses, Compilation.ExitListener listener) {
        Bailout last = null;
        for (int attempt = 0; attempt < NODE_BUDGETS.length; attempt++) {
            int preferredBytes = attempt < NODE_BUDGETS.length - 2 ? PREFERRED_CODE_BYTES : settings.maxCodeBytes();
            try {
                return attempt(
                        thread,
                        unit,
                        bets,
                        new InliningPolicy(NODE_BUDGETS[attempt], MIN_FREQUENCIES[attempt], compiledBytes),
                        preferredBytes,
                        rehearses,
                        listener);
            } catch (Bailout e) {
                last = e;
            }
        }
        throw Objects.requireNonNull(last);
    }

    private Unit.Result attempt(
            GuestThread thread,
            Unit unit,
            Bets bets,
            InliningPolicy policy,
            int preferredBytes,
            boolean rehearses,
            Compilation.ExitListener listener) {
        GuestMethod method = unit.code.method();
        Consumer<String> trace = settings.trace() != null && method.toString().contains(settings.trace())
                ? line -> vm.log("jit,trace", line)
                : null;
        Dependencies dependencies = new Dependencies(thread);
        List<String> decisions = new ArrayList<>();
        boolean explains = vm.observer().wantsExplanations();
        Graph graph = new GraphBuilder(dependencies, unit.position, policy, bets, explains ? decisions::add : trace)
                .build(unit.code);
        int maxBytes = Math.min(graph.stretch(preferredBytes), settings.maxCodeBytes());
        graph.isSampled = vm.observer().samplesTime();
        Compilation compilation = new Compilation(vm, unit.entersAtLoop(), dependencies.objects(), listener);
        Unit.Result result = null;
        thread.enterBlocked();
        try {
            optimizer.run(graph);
            if (trace != null) {
                trace.accept(unit + "\n" + graph);
            }
            HostClass host = Emitter.emit(graph, method, unit.entersAtLoop(), compilation);
            if (host.codeBytes() > maxBytes) {
                throw new Bailout(host.codeBytes() + " bytes of code are more than the host compiles");
            }
            byte[] bytes = host.toBytes();
            result = new Unit.Result(host.define(bytes), compilation, host.codeBytes(), bytes.length);
            if (rehearses && host.checksStack() && !thread.overflows(thread.top() + unit.code.frameBytes())) {
                Rehearsal.hold(thread, result.code(), host.codeBytes());
            }
            if (explains) {
                vm.observer().explain(method, decisions, bytes);
            }
            return result;
        } finally {
            if (result == null) {
                compilation.releaseSites();
            }
            thread.leaveBlocked();
        }
    }
}
