package dev.belljar.vm.gate.files;

import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.files.PathGuard.Permit;
import dev.belljar.vm.gate.files.PathGuard.Use;
import dev.belljar.vm.gate.poll.PipeSource;
import dev.belljar.vm.gate.poll.Readiness;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Pipe;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Stands in for inotify. A host thread turns the events of a host watch service into records in a pipe. Records have
 * one size, which divides the guest's buffer and which a pipe passes whole, so a read never splits one.
 */
public final class DirectoryWatcher extends PipeSource {
    public static final int WATCH_OFFSET = 0;
    public static final int MASK_OFFSET = 4;
    public static final int COOKIE_OFFSET = 8;
    public static final int NAME_LENGTH_OFFSET = 12;
    public static final int NAME_OFFSET = 16;

    private static final int RECORD_BYTES = 512;
    private static final int IN_IGNORED = 0x8000;
    private static final Map<WatchEvent.Kind<?>, Integer> MASKS = Map.of(
            StandardWatchEventKinds.ENTRY_MODIFY, 0x2,
            StandardWatchEventKinds.ENTRY_CREATE, 0x100,
            StandardWatchEventKinds.ENTRY_DELETE, 0x200,
            StandardWatchEventKinds.OVERFLOW, 0x4000);

    private final PathGuard guard;
    private final WatchService service;
    private final Pipe.SinkChannel records;
    private final Map<WatchKey, Integer> numbers = new HashMap<>();
    private final Map<Integer, WatchKey> keys = new HashMap<>();
    private int lastNumber;

    private DirectoryWatcher(PathGuard guard, WatchService service, Pipe pipe, Readiness readiness) throws IOException {
        super(pipe, readiness);
        this.guard = guard;
        this.service = service;
        this.records = pipe.sink();
    }

    public static DirectoryWatcher start(FileSystem fileSystem, PathGuard guard, Readiness readiness)
            throws IOException {
        WatchService service;
        try {
            service = fileSystem.newWatchService();
        } catch (UnsupportedOperationException _) {
            throw Errno.ENOTSUP.exception();
        }
        try {
            DirectoryWatcher watcher = new DirectoryWatcher(guard, service, Pipe.open(), readiness);
            Thread.ofPlatform().daemon().name("belljar-watcher").start(watcher::forwardEvents);
            return watcher;
        } catch (IOException failure) {
            service.close();
            throw failure;
        }
    }

    /** Returns the number of the watch, which is the old one if the directory is watched already. */
    public synchronized int watch(Path directory, int mask) throws IOException {
        WatchEvent.Kind<?>[] kinds = MASKS.entrySet().stream()
                .filter(entry -> (entry.getValue() & mask) != 0)
                .map(Map.Entry::getKey)
                .toArray(WatchEvent.Kind<?>[]::new);
        try (Permit permit = guard.permit(directory, Use.READ, true)) {
            WatchKey key = permit.path().register(service, kinds);
            int number = numbers.computeIfAbsent(key, _ -> ++lastNumber);
            keys.put(number, key);
            return number;
        } catch (ProviderMismatchException | ClosedWatchServiceException _) {
            throw Errno.ENOTSUP.exception();
        }
    }

    public synchronized void unwatch(int number) {
        WatchKey key = keys.remove(number);
        if (key != null) {
            numbers.remove(key);
            key.cancel();
        }
    }

    private synchronized int numberOf(WatchKey key) {
        return numbers.getOrDefault(key, 0);
    }

    private void forwardEvents() {
        try {
            while (true) {
                WatchKey key = service.take();
                int number = numberOf(key);
                for (WatchEvent<?> event : key.pollEvents()) {
                    byte[] name = event.context() instanceof Path path ? FileNames.bytesOf(path) : new byte[0];
                    send(number, Objects.requireNonNull(MASKS.get(event.kind())), name);
                }
                if (!key.reset()) {
                    unwatch(number);
                    send(number, IN_IGNORED, new byte[0]);
                }
            }
        } catch (ClosedWatchServiceException | IOException | InterruptedException _) {
            // The watcher was closed.
        }
    }

    private void send(int number, int mask, byte[] name) throws IOException {
        records.write(ByteBuffer.allocate(RECORD_BYTES)
                .order(ByteOrder.nativeOrder())
                .putInt(WATCH_OFFSET, number)
                .putInt(MASK_OFFSET, mask)
                .putInt(NAME_LENGTH_OFFSET, RECORD_BYTES - NAME_OFFSET)
                .put(NAME_OFFSET, name, 0, Math.min(name.length, RECORD_BYTES - NAME_OFFSET)));
    }

    @Override
    protected void dispose() throws IOException {
        try (service;
                records) {
            super.dispose();
        }
    }
}
