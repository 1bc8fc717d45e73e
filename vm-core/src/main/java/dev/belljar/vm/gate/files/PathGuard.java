package dev.belljar.vm.gate.files;

import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.policy.Access;
import dev.belljar.vm.gate.policy.AccessPolicy;
import dev.belljar.vm.gate.policy.RealPaths;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * Asks the policy about paths. It judges the file that a path really leads to, and keeps the guest's other threads
 * from moving a link into that path until the permit is closed.
 */
public final class PathGuard {
    private final AccessPolicy policy;
    private final FileNames names;
    private final @Nullable ReadWriteLock layout;

    /** What a path is wanted for. */
    public enum Use {
        INSPECT,
        READ,
        WRITE,
        READ_WRITE,
        DELETE,
        SOCKET
    }

    /** Leave to use {@code path}, and no other spelling of it. */
    public record Permit(Path path, @Nullable Lock lock) implements AutoCloseable {
        @Override
        public void close() {
            if (lock != null) {
                lock.unlock();
            }
        }
    }

    public PathGuard(AccessPolicy policy, FileNames names) {
        this.policy = policy;
        this.names = names;
        this.layout = policy.isUnrestricted() ? null : new ReentrantReadWriteLock();
    }

    public Permit permit(Path path, Use use, boolean followLast) throws IOException {
        return admit(path, use, followLast, layout == null ? null : layout.readLock());
    }

    /** For a name at which a link may appear. It must be the first permit that the thread takes. */
    Permit permitRelinking(Path path) throws IOException {
        return admit(path, Use.WRITE, false, layout == null ? null : layout.writeLock());
    }

    @SuppressWarnings("LockNotBeforeTry") // The permit unlocks.
    private Permit admit(Path path, Use use, boolean followLast, @Nullable Lock lock) throws IOException {
        if (use != Use.INSPECT
                && use != Use.READ
                && (names.isLent(path) || path.getFileSystem().isReadOnly())) {
            throw Errno.EROFS.exception();
        }
        if (lock == null) {
            return new Permit(path, null);
        }
        lock.lock();
        try {
            Path real = RealPaths.resolve(path, followLast);
            check(real, use);
            return new Permit(real, lock);
        } catch (IOException | RuntimeException | Error failure) {
            lock.unlock();
            throw failure;
        }
    }

    private void check(Path real, Use use) {
        switch (use) {
            case INSPECT -> policy.check(new Access.InspectFile(real));
            case READ -> policy.check(new Access.ReadFile(real));
            case WRITE -> policy.check(new Access.WriteFile(real));
            case READ_WRITE -> {
                check(real, Use.WRITE);
                check(real, Use.READ);
            }
            case DELETE -> policy.check(new Access.DeleteFile(real));
            case SOCKET -> policy.check(new Access.UnixSocket(real));
        }
    }
}
