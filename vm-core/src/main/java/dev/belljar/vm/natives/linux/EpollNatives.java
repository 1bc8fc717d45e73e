package dev.belljar.vm.natives.linux;

import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.poll.EventPoll;
import dev.belljar.vm.gate.poll.Pollable;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Replaces;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;

@NativesOf({"sun/nio/ch/EPoll", "sun/nio/ch/Poller"})
final class EpollNatives {
    private static final int EVENT_BYTES = 8;
    private static final int EVENTS_OFFSET = 0;
    private static final int NUMBER_OFFSET = 4;
    private static final int EPOLL_CTL_DEL = 2;

    /** How long a virtual thread in a selector may take to notice an interrupt. */
    private static final long INTERRUPT_CHECK_MILLIS = 20;

    private EpollNatives() {}

    @Native
    static int eventSize() {
        return EVENT_BYTES;
    }

    @Native
    static int eventsOffset() {
        return EVENTS_OFFSET;
    }

    @Native
    static int dataOffset() {
        return NUMBER_OFFSET;
    }

    @Native
    static int create(GuestThread thread) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            return host.descriptors().add(new EventPoll(host.gate().blockedCalls()));
        }
    }

    /** Adding and modifying are one operation here. Returns an error number. */
    @Native
    static int ctl(GuestThread thread, int poll, int operation, int number, int events) {
        try (HostCall host = HostCall.begin(thread)) {
            host.descriptors()
                    .get(poll, EventPoll.class)
                    .watch(
                            host.descriptors().get(number, Pollable.class),
                            number,
                            operation == EPOLL_CTL_DEL ? 0 : events);
            return 0;
        } catch (IOException failure) {
            return Errno.of(failure).number();
        }
    }

    @Native("wait")
    static int await(GuestThread thread, int poll, long address, int maxEvents, int timeoutMillis) throws IOException {
        try (HostCall host = HostCall.begin(thread)) {
            List<EventPoll.Event> events =
                    host.descriptors().get(poll, EventPoll.class).take(maxEvents, timeoutMillis);
            long slot = address;
            for (EventPoll.Event event : events) {
                Memory.putInt(slot + EVENTS_OFFSET, event.events());
                Memory.putInt(slot + NUMBER_OFFSET, event.number());
                slot += EVENT_BYTES;
            }
            return events.size();
        }
    }

    /**
     * The library would watch the selector from another, which the host cannot do. A virtual thread has a host thread
     * of its own, so it waits right here; its caller tries again until there is an event or an interrupt.
     */
    @Replaces
    static void pollSelector(GuestThread thread, int poll, long nanos) throws IOException {
        long millis = nanos == 0
                ? INTERRUPT_CHECK_MILLIS
                : Math.clamp(TimeUnit.NANOSECONDS.toMillis(nanos), 1, INTERRUPT_CHECK_MILLIS);
        try (HostCall host = HostCall.begin(thread)) {
            host.descriptors().get(poll, EventPoll.class).awaitEvent(millis);
        }
    }
}
