package dev.belljar.vm.natives.jni;

/** The JNI functions that make and delete references. Deleting a stale one does no harm, so only a check objects to it. */
final class JniReferences {
    /** HotSpot's default for {@code MaxJNILocalCapacity}. The table grows regardless. */
    private static final int MAX_CAPACITY = 65536;

    private JniReferences() {}

    static Misuse stale(long handle) {
        return new Misuse(
                switch (HandleTable.kindOf(handle)) {
                    case HandleTable.LOCAL ->
                        "stale local reference: it was deleted, its native method has returned, or it is another thread's";
                    case HandleTable.GLOBAL -> "stale global reference: it was deleted";
                    case HandleTable.WEAK -> "stale weak global reference: it was deleted";
                    default -> "0x" + Long.toHexString(handle) + " is no reference";
                });
    }

    static long deleteLocal(JniEnv env, long handle) {
        return checkDeletion(env, handle, env.locals.remove(handle));
    }

    static long newGlobal(JniEnv env, int kind, long handle) {
        long object = env.object(handle);
        HandleTable table = env.runtime.table(kind);
        synchronized (table) {
            return table.add(object);
        }
    }

    static long deleteGlobal(JniEnv env, int kind, long handle) {
        HandleTable table = env.runtime.table(kind);
        synchronized (table) {
            return checkDeletion(env, handle, table.remove(handle));
        }
    }

    private static long checkDeletion(JniEnv env, long handle, boolean deleted) {
        if (!deleted && handle != 0 && env.checks()) {
            throw kindOf(env, handle) == HandleTable.INVALID
                    ? stale(handle)
                    : new Misuse("the reference is of another kind");
        }
        return 0;
    }

    static int kindOf(JniEnv env, long handle) {
        int kind = HandleTable.kindOf(handle);
        return env.locals.contains(handle) || env.runtime.table(kind).contains(handle) ? kind : HandleTable.INVALID;
    }

    static int ensureCapacity(int capacity) {
        return capacity >= 0 && capacity <= MAX_CAPACITY ? InvocationInterface.OK : InvocationInterface.ERROR;
    }

    static int pushFrame(JniEnv env, int capacity) {
        int status = ensureCapacity(capacity);
        if (status == InvocationInterface.OK) {
            env.pushLocalFrame();
        }
        return status;
    }

    static long popFrame(JniEnv env, long result) {
        long object = env.object(result);
        env.popLocalFrame();
        return env.local(object);
    }
}
