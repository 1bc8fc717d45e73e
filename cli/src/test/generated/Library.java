import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.function.IntSupplier;

/** Handles and helpers that generated programs share, and that the compiler should see through. */
final class Library {
    static final VarHandle BOX_I;
    static final VarHandle BOX_NEXT;
    static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    static final VarHandle SHORTS_IN_BYTES = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final MethodHandle ADD;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            BOX_I = lookup.findVarHandle(Box.class, "i", int.class);
            BOX_NEXT = lookup.findVarHandle(Box.class, "next", Box.class);
            ADD = lookup.findVirtual(Box.class, "add", MethodType.methodType(int.class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    record Pair(int number, Box box) implements IntSupplier {
        @Override
        public int getAsInt() {
            return number + box.i++;
        }
    }

    private Library() {}

    static int addByHandle(Box box, int amount) {
        try {
            return (int) ADD.invokeExact(box, amount);
        } catch (RuntimeException e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    static int twice(IntSupplier supplier) {
        return supplier.getAsInt() * 31 + supplier.getAsInt();
    }

    /** Has more arguments than compiled code passes directly, and is too deep to inline. */
    static long recurse(int depth, Box p, long l, float f, int[] a, double d, int i, Box q, byte b, char c) {
        if (depth <= 0) {
            return p.i + l + Driver.bits(f) + a[i & 3] + Driver.bits(d) + q.i + b + c;
        }
        Box fresh = new Box(i);
        return recurse(depth - 1, q, l + 1, (float) d, a, f, i + b, fresh, (byte) c, (char) b) + fresh.i + p.i++;
    }
}
