// Looks at other threads: stacks deeper than a throwable keeps, the owners of monitors, and a dump to a file.
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.locks.LockSupport;

public class ThreadInspection {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static Thread reach(Thread.State state, String name, Runnable body) throws InterruptedException {
        Thread thread = Thread.ofPlatform().name(name).daemon().start(body);
        while (thread.getState() != state) Thread.sleep(5);
        return thread;
    }

    static void descend(int levels) {
        if (levels > 1) descend(levels - 1);
        else while (true) LockSupport.park();
    }

    static long levels(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> frame.getMethodName().equals("descend"))
                .count();
    }

    static void deepStack() throws Exception {
        Thread deep = reach(Thread.State.WAITING, "deep", () -> descend(2000));
        System.out.println(deep.getStackTrace().length);
        System.out.println(levels(Thread.getAllStackTraces().get(deep)));
        System.out.println(
                levels(THREADS.getThreadInfo(deep.threadId(), Integer.MAX_VALUE).getStackTrace()));
        System.out.println(THREADS.getThreadInfo(deep.threadId(), 1500).getStackTrace().length);
    }

    static void parkedOnOwnMonitor() throws Exception {
        Object lock = new BitSet();
        Thread holder = reach(Thread.State.WAITING, "holder", () -> {
            synchronized (lock) {
                while (true) LockSupport.park(lock);
            }
        });
        Thread queued = reach(Thread.State.BLOCKED, "queued", () -> {
            synchronized (lock) {
                System.out.println("never");
            }
        });
        System.out.println(THREADS.getThreadInfo(queued.threadId()).getLockOwnerName());
        System.out.println(
                THREADS.getThreadInfo(new long[] {holder.threadId()}, true, false)[0].getLockedMonitors().length);
    }

    static Thread waitOn(Object lock) throws InterruptedException {
        return reach(Thread.State.WAITING, "waiter", () -> {
            synchronized (lock) {
                try {
                    lock.wait();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
        });
    }

    static void justNotified() throws Exception {
        Set<String> owners = new HashSet<>();
        for (int round = 0; round < 50; round++) {
            Object lock = new Object();
            Thread waiter = waitOn(lock);
            synchronized (lock) {
                lock.notify();
                owners.add(THREADS.getThreadInfo(waiter.threadId()).getLockOwnerName());
            }
            waiter.join();
        }
        System.out.println(owners);
    }

    static void dumpToFile() throws Exception {
        waitOn(new Random());
        Path directory = Files.createTempDirectory("threads");
        for (var format : HotSpotDiagnosticMXBean.ThreadDumpFormat.values()) {
            Path file = directory.resolve(format.name());
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpThreads(file.toString(), format);
            String dump = Files.readString(file);
            Files.delete(file);
            System.out.println(format + " " + dump.contains("ThreadInspection.descend("));
            for (String part : List.of(
                    "\"queued\" BLOCKED",
                    "waiting to lock <java.util.BitSet@",
                    "parking to wait for <java.util.BitSet@",
                    "waiting on <java.util.Random@",
                    "\"blockedOn\": \"java.util.BitSet@")) {
                System.out.println(part + " " + dump.contains(part));
            }
        }
        Files.delete(directory);
    }

    static void printGroupOfLastThread() {
        while (true) {
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (thread.getName().equals("DestroyJavaVM")) {
                    System.out.println(thread.getThreadGroup().getName());
                    return;
                }
            }
            LockSupport.parkNanos(5_000_000);
        }
    }

    public static void main(String[] args) throws Exception {
        deepStack();
        parkedOnOwnMonitor();
        justNotified();
        dumpToFile();
        new Thread(ThreadInspection::printGroupOfLastThread).start();
    }
}
