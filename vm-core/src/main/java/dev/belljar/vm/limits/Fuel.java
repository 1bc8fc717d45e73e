package dev.belljar.vm.limits;

import dev.belljar.vm.code.Env;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestStop;
import dev.belljar.vm.threads.GuestThread;

/**
 * Counts bytecodes. Each thread burns a share in {@link Env#FUEL}, block by block. The VM stops only when all shares
 * together cannot pay for a block, so the count does not depend on how they were dealt out.
 */
public final class Fuel {
    /** The boot is not charged for, so it draws on a tank that it cannot empty. */
    private static final long BOOT_FUEL = 1L << 62;

    private final Vm vm;
    private final long limit;
    private long tank = BOOT_FUEL;
    private boolean charging;

    public Fuel(Vm vm, long limit) {
        this.vm = vm;
        this.limit = limit;
    }

    /** Starts the count. */
    public void fill(GuestThread thread) {
        vm.safepoints().stopTheWorld(thread);
        try {
            synchronized (this) {
                reclaimShares();
                tank = limit;
                charging = true;
            }
        } finally {
            vm.safepoints().resume();
        }
    }

    /** Pays for a block that the thread's share does not cover, or stops the VM. */
    public void burn(GuestThread thread, int bytecodes) {
        if (tryBurn(thread, bytecodes)) {
            return;
        }
        boolean paid;
        vm.safepoints().stopTheWorld(thread);
        try {
            reclaimShares();
            paid = tryBurn(thread, bytecodes);
        } finally {
            vm.safepoints().resume();
        }
        if (!paid) {
            vm.ending().stop(StopReason.FUEL);
            throw new GuestStop();
        }
    }

    /** Shares are large, since compiled code leaves for the interpreter to get the next. */
    private synchronized boolean tryBurn(GuestThread thread, int bytecodes) {
        takeBack(thread);
        if (tank < bytecodes) {
            return false;
        }
        tank -= bytecodes;
        long share = tank / (vm.threads().all().size() + 1);
        tank -= share;
        Memory.putLong(thread.env() + Env.FUEL, share);
        return true;
    }

    /** The thread is the caller, or is stopped. */
    public synchronized void takeBack(GuestThread thread) {
        tank += Memory.getLong(thread.env() + Env.FUEL);
        Memory.putLong(thread.env() + Env.FUEL, 0);
    }

    private void reclaimShares() {
        for (GuestThread thread : vm.threads().all()) {
            takeBack(thread);
        }
    }

    /** Exact whenever no guest code is running. */
    public synchronized long used() {
        long used = limit - tank;
        for (GuestThread thread : vm.threads().all()) {
            used -= thread.fuelShare();
        }
        return charging ? used : 0;
    }
}
