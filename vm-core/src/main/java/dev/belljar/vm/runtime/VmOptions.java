package dev.belljar.vm.runtime;

import dev.belljar.vm.gate.HostGate;
import dev.belljar.vm.guards.Confinement;
import dev.belljar.vm.limits.Limits;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is settled before a VM boots.
 *
 * @param stackBytes the guest stack of a thread that asks for no size of its own
 * @param gcStressBytes collect and verify the heap after this many allocated bytes; 0 for never
 * @param properties system properties, among them {@code java.class.path} and the {@code jdk.module.*} forms of the
 *     module options
 * @param assertionOptions the {@code -ea}, {@code -da}, {@code -esa} and {@code -dsa} flags, in their short forms and in
 *     the order given
 * @param checksJni whether every JNI call is checked for misuse
 * @param inputArguments what the runtime management bean reports as the VM's options
 * @param ownsProcess whether the VM may install signal handlers
 * @param hostFunctions by the class and the name of the guest's static native method
 */
public record VmOptions(
        long maxHeapBytes,
        long stackBytes,
        ExecutionMode mode,
        long codeCacheBytes,
        long gcStressBytes,
        Set<LogTopic> logTopics,
        PrintStream log,
        Map<String, String> properties,
        List<String> assertionOptions,
        boolean previewEnabled,
        boolean checksJni,
        List<String> inputArguments,
        boolean ownsProcess,
        HostGate gate,
        Confinement confinement,
        Limits limits,
        Map<String, Function<@Nullable Object[], @Nullable Object>> hostFunctions) {}
