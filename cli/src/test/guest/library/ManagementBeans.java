// Checks the thread, memory and diagnostic beans, and that the platform server can read every bean.
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import javax.management.*;

public class ManagementBeans {
    static final com.sun.management.ThreadMXBean THREADS =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    static Object sink;

    static Thread daemon(String name, Runnable body) {
        return Thread.ofPlatform().name(name).daemon().start(body);
    }

    static void await(Thread thread, Thread.State state, String owner) throws InterruptedException {
        while (thread.getState() != state
                || !Objects.equals(THREADS.getThreadInfo(thread.threadId()).getLockOwnerName(), owner)) Thread.sleep(5);
    }

    static List<String> names(long[] ids) {
        return ids == null
                ? null
                : Arrays.stream(THREADS.getThreadInfo(ids))
                        .map(ThreadInfo::getThreadName)
                        .sorted()
                        .toList();
    }

    static void locks() throws Exception {
        System.out.println(names(THREADS.findDeadlockedThreads()));
        Object monitor = new StringBuilder();
        ReentrantLock lock = new ReentrantLock();
        Phaser both = new Phaser(2);
        Thread first = daemon("first", () -> {
            synchronized (monitor) {
                both.arriveAndAwaitAdvance();
                lock.lock();
            }
        });
        Thread second = daemon("second", () -> {
            lock.lock();
            both.arriveAndAwaitAdvance();
            synchronized (monitor) {
                sink = monitor;
            }
        });
        await(first, Thread.State.WAITING, "second");
        await(second, Thread.State.BLOCKED, "first");
        Object condition = new BitSet();
        Thread waiter = daemon("waiter", () -> {
            synchronized (condition) {
                try {
                    condition.wait();
                } catch (InterruptedException e) {
                    return;
                }
            }
        });
        await(waiter, Thread.State.WAITING, null);
        System.out.println(
                names(THREADS.findDeadlockedThreads()) + " " + names(THREADS.findMonitorDeadlockedThreads()));
        for (ThreadInfo info : THREADS.getThreadInfo(
                new long[] {first.threadId(), second.threadId(), waiter.threadId()}, true, true)) {
            System.out.println(info.getThreadName() + " " + info.getThreadState() + " on "
                    + info.getLockInfo().getClassName() + " of " + info.getLockOwnerName()
                    + " holds "
                    + Arrays.stream(info.getLockedMonitors())
                            .map(LockInfo::getClassName)
                            .toList()
                    + Arrays.stream(info.getLockedSynchronizers())
                            .map(LockInfo::getClassName)
                            .toList()
                    + " in " + info.getStackTrace()[0].getMethodName() + " "
                    + (info.getBlockedCount() + info.getWaitedCount() > 0));
        }
        waiter.interrupt();
        waiter.join();
        System.out.println("ended " + THREADS.getThreadInfo(waiter.threadId()) + " "
                + THREADS.getThreadCpuTime(waiter.threadId()));
    }

    public static void main(String[] args) throws Exception {
        long started = THREADS.getTotalStartedThreadCount();
        int daemons = THREADS.getDaemonThreadCount();
        locks();
        System.out.println("started " + (THREADS.getTotalStartedThreadCount() - started) + " daemons "
                + (THREADS.getDaemonThreadCount() - daemons)
                + " peak " + (THREADS.getPeakThreadCount() > THREADS.getThreadCount()) + " "
                + (THREADS.getAllThreadIds().length == THREADS.getThreadCount())
                + " " + (THREADS.dumpAllThreads(false, false).length == THREADS.getThreadCount()));
        long allocated = THREADS.getCurrentThreadAllocatedBytes();
        sink = new byte[8 << 20];
        System.out.println("allocated " + (THREADS.getCurrentThreadAllocatedBytes() - allocated >> 20) + " cpu "
                + (THREADS.getCurrentThreadCpuTime() > 0));

        System.gc();
        List<com.sun.management.GarbageCollectorMXBean> collectors =
                ManagementFactory.getPlatformMXBeans(com.sun.management.GarbageCollectorMXBean.class);
        System.out.println("collected "
                + collectors.stream()
                        .anyMatch(c -> c.getCollectionCount() > 0
                                && c.getLastGcInfo().getMemoryUsageAfterGc().values().stream()
                                        .anyMatch(u -> u.getUsed() >= 8 << 20)));

        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        for (ObjectName name : server.queryNames(null, null)) {
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                try {
                    server.getAttribute(name, attribute.getName());
                } catch (JMRuntimeException e) {
                    if (!(e.getCause() instanceof UnsupportedOperationException))
                        System.out.println(name + " " + attribute.getName() + " " + e.getCause());
                }
            }
        }

        HotSpotDiagnosticMXBean diagnostics = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        Path dump = Path.of("beans.hprof");
        diagnostics.dumpHeap(dump.toString(), true);
        System.out.println(new String(Files.readAllBytes(dump), 0, 18) + " " + (Files.size(dump) > 8 << 20));
        try {
            diagnostics.dumpHeap(dump.toString(), true);
        } catch (java.io.IOException e) {
            System.out.println("kept the first dump");
        }
        Files.delete(dump);
    }
}
