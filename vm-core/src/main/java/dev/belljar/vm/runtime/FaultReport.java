package dev.belljar.vm.runtime;

import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Thrown;
import org.jspecify.annotations.Nullable;

/** Words a failure of the VM itself, with the guest frames in which it happened. */
final class FaultReport {
    private FaultReport() {}

    static VmFault of(VmOptions options, @Nullable GuestThread thread, Throwable cause) {
        StringBuilder report =
                new StringBuilder(cause instanceof VmFault ? cause.getMessage() : "Internal error: " + cause);
        if (thread != null) {
            try {
                appendGuestState(report, thread, cause);
            } catch (RuntimeException damaged) {
                report.append("\n\t(the guest's stack cannot be read)");
            }
        }
        if (!(cause instanceof VmFault) || cause.getCause() != null) {
            appendOptions(report, options);
        }
        return new VmFault(report.toString(), cause);
    }

    /** Properties are left out, since they may hold secrets and the report is meant to be passed on. */
    private static void appendOptions(StringBuilder report, VmOptions options) {
        report.append("\nEngine ")
                .append(options.mode())
                .append(", heap ")
                .append(options.maxHeapBytes() >> 20)
                .append(" MB, options:");
        for (String option : options.inputArguments()) {
            report.append(option.startsWith("-D") ? "" : " " + option);
        }
    }

    private static void appendGuestState(StringBuilder report, GuestThread thread, Throwable cause) {
        if (cause instanceof GuestException && thread.pendingException() != 0) {
            report.append('\n')
                    .append(Thrown.of(thread, thread.pendingException()).trace().strip());
        }
        report.append(thread.faultFrames().at(cause));
    }
}
