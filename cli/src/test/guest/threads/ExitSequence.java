// Checks that the VM outlives main for user threads only, then runs shutdown hooks, and that halt sets the exit code.
import java.util.concurrent.CountDownLatch;

public class ExitSequence {
    static volatile long spins;

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        Thread.setDefaultUncaughtExceptionHandler(
                (t, e) -> System.out.println("default handler: " + t.getName() + " " + e.getMessage()));
        Thread own = new Thread(
                () -> {
                    throw new IllegalStateException("first");
                },
                "own");
        own.setUncaughtExceptionHandler((t, e) ->
                System.out.println("own handler: " + t.getName() + " " + e.getMessage() + " alive " + t.isAlive()));
        own.start();
        own.join();
        Thread.ofPlatform().daemon().start(() -> {
            while (true) {
                spins++;
            }
        });
        Thread parked = Thread.ofPlatform().daemon().start(() -> {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
            } finally {
                System.out.println("daemon unwound");
            }
        });
        Thread removed = new Thread(() -> System.out.println("removed hook ran"));
        Runtime.getRuntime().addShutdownHook(removed);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            System.out.println("hook: daemon alive " + parked.isAlive());
            try {
                Runtime.getRuntime().addShutdownHook(new Thread());
            } catch (IllegalStateException e) {
                System.out.println("hook: too late to add");
            }
            try {
                Runtime.getRuntime().halt(7);
            } finally {
                System.out.println("after halt");
            }
        }));
        System.out.println("removed " + Runtime.getRuntime().removeShutdownHook(removed));
        new Thread(() -> {
                    try {
                        main.join();
                        Thread.sleep(30);
                    } catch (InterruptedException e) {
                        return;
                    }
                    System.out.println("survivor: main is " + main.getState());
                })
                .start();
        throw new IllegalStateException("main gives up");
    }
}
