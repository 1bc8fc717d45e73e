package dev.belljar.vm.threads;

import dev.belljar.vm.limits.CpuWatch;

/** The host thread that carries one guest thread. Its stack is sized so that the guest's always overflows first. */
final class HostThread extends Thread {
    private static final int HOST_BYTES_PER_GUEST_BYTE = 32;
    private static final long RESERVE_BYTES = 2 << 20;

    final GuestThread guest;
    private final Runnable body;

    HostThread(GuestThread guest, String name, long guestStackBytes, Runnable body) {
        super(null, null, name, HOST_BYTES_PER_GUEST_BYTE * guestStackBytes + RESERVE_BYTES, false);
        this.guest = guest;
        this.body = body;
        setDaemon(true);
    }

    /** The system maps no stack larger than its memory, of which the host's heap is by default a quarter. */
    static long maxGuestStackBytes() {
        return Math.clamp(Runtime.getRuntime().maxMemory(), 1L << 29, 1L << 34) * 2 / HOST_BYTES_PER_GUEST_BYTE;
    }

    /** The guest stack that fits a host stack of which C may have used, and may go on to use, a good part. */
    static long guestStackBytesWithin(long hostStackBytes) {
        return (hostStackBytes - Math.min(RESERVE_BYTES, hostStackBytes / 2)) / HOST_BYTES_PER_GUEST_BYTE;
    }

    @Override
    public void run() {
        CpuWatch watch = guest.vm().cpuWatch();
        try {
            if (watch != null) {
                watch.threadBegins();
            }
            guest.leaveBlocked();
            body.run();
        } catch (GuestStop stopped) {
            // Whoever stopped the VM has said why.
        } catch (Throwable fault) {
            guest.vm().fail(guest, fault);
        } finally {
            if (watch != null) {
                watch.threadEnds();
            }
            guest.vm().threads().remove(guest);
        }
    }
}
