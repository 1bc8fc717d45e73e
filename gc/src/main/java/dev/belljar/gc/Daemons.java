package dev.belljar.gc;

/** Starts the collector's own threads. It can do without them, as it must when a guest has used up the system's. */
final class Daemons {
    private Daemons() {}

    /** Returns whether the thread was started. */
    static boolean tryStart(String name, Runnable task) {
        try {
            Thread thread = new Thread(null, task, name, 0, false);
            thread.setDaemon(true);
            thread.start();
            return true;
        } catch (OutOfMemoryError refused) {
            return false;
        }
    }
}
