package dev.belljar.vm.limits;

/** A bounded amount of something that is taken and given back. Any thread may use it. */
public final class Quota {
    private final long limit;
    private long used;

    public Quota(long limit) {
        this.limit = limit;
    }

    public synchronized boolean hasRoomFor(long amount) {
        return amount <= limit - used;
    }

    public synchronized boolean tryTake(long amount) {
        boolean fits = hasRoomFor(amount);
        used += fits ? amount : 0;
        return fits;
    }

    /** Takes what cannot be refused, even past the limit. */
    public synchronized void take(long amount) {
        used += amount;
    }

    public synchronized void giveBack(long amount) {
        used -= amount;
    }
}
