package dev.belljar.benchmarks.guest;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.util.function.LongSupplier;

/**
 * Runs a workload in batches. A workload is a {@link LongSupplier} with a public constructor without parameters; one
 * call is one operation, and every call returns the same checksum.
 */
public final class WorkloadDriver {
    private final LongSupplier workload;
    private final long checksum;

    public WorkloadDriver(String className, ClassLoader loader) throws ReflectiveOperationException {
        Class<?> type = Class.forName(className, true, loader);
        if (!LongSupplier.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException(className + " does not implement java.util.function.LongSupplier");
        }
        workload = type.asSubclass(LongSupplier.class).getConstructor().newInstance();
        checksum = workload.getAsLong();
    }

    /** Returns the checksum. */
    public long run(int operations) {
        for (int i = 0; i < operations; i++) {
            long result = workload.getAsLong();
            if (result != checksum) {
                throw new IllegalStateException("the result changed from " + checksum + " to " + result);
            }
        }
        return checksum;
    }

    /**
     * Serves the workload named by the argument. Each batch size on standard input is answered on standard output with
     * {@code true} and the checksum, or {@code false} and the reason for giving up.
     */
    public static void main(String[] args) throws IOException {
        DataInputStream requests = new DataInputStream(System.in);
        DataOutputStream replies = new DataOutputStream(new BufferedOutputStream(System.out));
        System.setIn(InputStream.nullInputStream());
        System.setOut(System.err);
        try {
            WorkloadDriver driver = new WorkloadDriver(args[0], ClassLoader.getSystemClassLoader());
            for (int operations = requests.readInt(); operations >= 0; operations = requests.readInt()) {
                long result = driver.run(operations);
                replies.writeBoolean(true);
                replies.writeLong(result);
                replies.flush();
            }
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            replies.writeBoolean(false);
            replies.writeUTF(describe(e));
            replies.flush();
        }
        // The workload may have left threads running.
        Runtime.getRuntime().halt(0);
    }

    /** The first line of a failure, without the wrapper that reflection puts around a constructor's exception. */
    public static String describe(Throwable failure) {
        Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
        String line = String.valueOf(cause).split("\n", 2)[0];
        return line.substring(0, Math.min(line.length(), 1000));
    }
}
