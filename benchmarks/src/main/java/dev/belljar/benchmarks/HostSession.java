package dev.belljar.benchmarks;

import com.sun.management.ThreadMXBean;
import dev.belljar.benchmarks.guest.WorkloadDriver;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a workload as ordinary code of this JVM. */
final class HostSession implements Session {
    private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    private final List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
    private final URLClassLoader loader;
    private final WorkloadDriver driver;

    HostSession(String className, List<Path> classPath) throws IOException {
        URL[] urls = new URL[classPath.size()];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = classPath.get(i).toUri().toURL();
        }
        // Not a child of the application loader, whose libraries would hide the workload's own versions of them.
        loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        try {
            driver = new WorkloadDriver(className, loader);
        } catch (ReflectiveOperationException e) {
            throw new IOException(WorkloadDriver.describe(e), e);
        }
    }

    @Override
    public long run(int operations) {
        return driver.run(operations);
    }

    @Override
    public long allocatedBytes() {
        return threads.getTotalThreadAllocatedBytes();
    }

    @Override
    public long collectionNanos() {
        return TimeUnit.MILLISECONDS.toNanos(collectors.stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum());
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }
}
