package dev.belljar.vm.linking;

import dev.belljar.vm.heap.KeepAlive;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;

/** A linkage error that every later attempt at the same resolution must meet again (JVMS 5.4.3). */
public record FailedResolution(@Ref long error) {
    /** Takes the thread's pending exception if it is a LinkageError. Any other is thrown on, and nothing is recorded. */
    public static FailedResolution ofPending(GuestThread thread, GuestClass holder) {
        if (!Throwables.isPending(thread, "java/lang/LinkageError")) {
            throw GuestException.PENDING;
        }
        long error = thread.takePendingException();
        KeepAlive.with(thread, holder, error);
        return new FailedResolution(error);
    }

    public GuestException raise(GuestThread thread) {
        return Throwables.raise(thread, error);
    }
}
