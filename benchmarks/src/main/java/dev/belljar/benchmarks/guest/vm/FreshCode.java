package dev.belljar.benchmarks.guest.vm;

import dev.belljar.benchmarks.guest.kernels.Mandelbrot;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.function.LongSupplier;

/** Defines a new copy of a kernel and runs it until it is hot, so the time goes into loading, warm-up and compiling. */
public final class FreshCode implements LongSupplier {
    private final byte[] classFile;

    public FreshCode() throws IOException {
        try (InputStream in = Mandelbrot.class.getResourceAsStream("Mandelbrot.class")) {
            classFile = in.readAllBytes();
        }
    }

    @Override
    public long getAsLong() {
        try {
            LongSupplier copy = MethodHandles.privateLookupIn(Mandelbrot.class, MethodHandles.lookup())
                    .defineHiddenClass(classFile, true)
                    .lookupClass()
                    .asSubclass(LongSupplier.class)
                    .getConstructor()
                    .newInstance();
            long checksum = 0;
            for (int run = 0; run < 10; run++) {
                checksum += copy.getAsLong();
            }
            return checksum;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
