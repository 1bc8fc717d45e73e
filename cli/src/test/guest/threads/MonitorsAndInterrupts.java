// Checks synchronized, wait, notify, interrupt, join and thread states.
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

public class MonitorsAndInterrupts {
    static final Object LOCK = new Object();
    static int counter, turn;

    static synchronized void bump() {
        counter++;
    }

    interface Task {
        void run() throws InterruptedException;
    }

    static Thread start(String name, Task t) {
        Thread th = new Thread(
                () -> {
                    try {
                        t.run();
                    } catch (InterruptedException e) {
                        System.out.println(name + " interrupted, flag "
                                + Thread.currentThread().isInterrupted());
                    }
                },
                name);
        th.start();
        return th;
    }

    static void reach(Thread t, Thread.State s) throws InterruptedException {
        while (t.getState() != s) {
            Thread.sleep(1);
        }
        System.out.println(t.getName() + " is " + s);
    }

    public static void main(String[] args) throws Exception {
        List<Thread> all = new ArrayList<>();
        StringBuilder order = new StringBuilder();
        for (int i = 0; i < 4; i++) {
            int me = i;
            all.add(start("worker", () -> {
                for (int k = 0; k < 50_000; k++) {
                    bump();
                }
                for (int k = 0; k < 5; k++) {
                    synchronized (LOCK) {
                        synchronized (LOCK) {
                            while (turn % 4 != 3 - me) {
                                LOCK.wait();
                            }
                            order.append(me);
                            turn++;
                            LOCK.notifyAll();
                        }
                    }
                }
            }));
        }
        for (Thread t : all) {
            t.join();
        }
        System.out.println(counter + " " + order + " " + all.get(0).getState() + " " + new Thread().getState());
        Thread blocked;
        synchronized (LOCK) {
            blocked = start("entrant", () -> {
                synchronized (LOCK) {
                    LOCK.wait();
                }
            });
            reach(blocked, Thread.State.BLOCKED);
        }
        reach(blocked, Thread.State.WAITING);
        blocked.interrupt();
        blocked.join();
        Thread sleeper = start("sleeper", () -> Thread.sleep(600_000));
        reach(sleeper, Thread.State.TIMED_WAITING);
        sleeper.join(10);
        System.out.println("alive after timed join " + sleeper.isAlive());
        sleeper.interrupt();
        sleeper.join();
        Thread.currentThread().interrupt();
        LockSupport.park();
        System.out.println("flag " + Thread.interrupted() + " " + Thread.interrupted());
        synchronized (LOCK) {
            LOCK.wait(5);
            System.out.println("timed wait holds " + Thread.holdsLock(LOCK));
        }
        try {
            LOCK.notify();
        } catch (IllegalMonitorStateException e) {
            System.out.println("notify without lock");
        }
        try {
            sleeper.start();
        } catch (IllegalThreadStateException e) {
            System.out.println("started twice");
        }
        Thread main = Thread.currentThread();
        System.out.println(main.getName() + " " + main.getPriority() + " "
                + main.getThreadGroup().getName() + " "
                + main.getThreadGroup().getParent().getName());
    }
}
