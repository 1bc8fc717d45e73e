/** What generated programs allocate, alias, lock and let escape. */
final class Box implements Cloneable {
    int i;
    long l;
    byte b;
    short s;
    char c;
    boolean z;
    float f;
    double d;
    volatile int shared;
    Box next;

    Box(int i) {
        this.i = i;
    }

    synchronized int add(int amount) {
        i += amount;
        return i / (amount + 1);
    }

    Box copy() {
        try {
            return (Box) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    long hash() {
        long integers = i + 31 * (l + 31 * (b + 31 * (s + 31 * (c + 31L * shared))));
        return integers + Driver.bits(f) + 31 * Driver.bits(d) + (z ? 5 : 0) + (next == null ? 0 : next.i);
    }
}
