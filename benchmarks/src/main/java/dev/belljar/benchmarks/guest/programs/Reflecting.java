package dev.belljar.benchmarks.guest.programs;

import java.lang.reflect.Proxy;
import java.util.function.LongSupplier;

/** Calls through a proxy and through reflection, as frameworks do. */
public final class Reflecting implements LongSupplier {
    /** What the proxy stands in for. */
    public interface Prices {
        long of(String item, int count);
    }

    @Override
    public long getAsLong() {
        Prices real = (item, count) -> (long) item.length() * count;
        Prices proxy = (Prices) Proxy.newProxyInstance(
                Prices.class.getClassLoader(),
                new Class<?>[] {Prices.class},
                (_, method, arguments) -> method.invoke(real, arguments));
        long checksum = 0;
        try {
            for (int i = 0; i < 100_000; i++) {
                checksum += proxy.of("pear", i);
                if (i % 20 == 0) {
                    Class<?> type = Class.forName("java.lang.StringBuilder");
                    checksum += (int) type.getMethod("capacity")
                            .invoke(type.getConstructor(int.class).newInstance(i % 50));
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return checksum;
    }
}
