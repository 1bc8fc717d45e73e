package dev.belljar.vm.gate.files;

import dev.belljar.vm.gate.descriptor.BlockedCalls;
import dev.belljar.vm.gate.descriptor.Errno;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An open file, device or named pipe. */
public final class OpenFile extends OpenNode {
    private final FileChannel channel;
    private final boolean readable;
    private final boolean writable;
    private final BlockedCalls blockedCalls;
    private final List<FileLock> locks = new ArrayList<>();

    OpenFile(Path path, FileStatus status, FileChannel channel, Set<OpenOption> options, BlockedCalls blockedCalls) {
        super(path, status);
        this.channel = channel;
        this.readable = options.contains(StandardOpenOption.READ);
        this.writable = options.contains(StandardOpenOption.WRITE);
        this.blockedCalls = blockedCalls;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        if (statusWhenOpened().isRegular()) {
            return channelIf(readable).read(target);
        }
        blockedCalls.enter(this::abandon);
        try {
            return channelIf(readable).read(target);
        } finally {
            blockedCalls.leave();
        }
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
        if (statusWhenOpened().isRegular()) {
            return channelIf(writable).write(source);
        }
        blockedCalls.enter(this::abandon);
        try {
            return channelIf(writable).write(source);
        } finally {
            blockedCalls.leave();
        }
    }

    // A guest wakes a call on a file only in order to close it, and closing is the host's only way to wake one.
    private void abandon() {
        try {
            channel.close();
        } catch (IOException _) {
            // The woken call reports that the file is closed.
        }
    }

    @Override
    public long read(ByteBuffer[] targets) throws IOException {
        return statusWhenOpened().isRegular() ? channelIf(readable).read(targets) : super.read(targets);
    }

    @Override
    public long write(ByteBuffer[] sources) throws IOException {
        return statusWhenOpened().isRegular() ? channelIf(writable).write(sources) : super.write(sources);
    }

    public int read(ByteBuffer target, long position) throws IOException {
        return channelIf(readable).read(target, position);
    }

    public int write(ByteBuffer source, long position) throws IOException {
        return channelIf(writable).write(source, position);
    }

    /** Copies from a position of this file to the other's own position, without a pass through the guest. */
    public long transferTo(long position, long count, OpenFile target) throws IOException {
        return channelIf(readable).transferTo(position, count, target.channelIf(target.writable));
    }

    @Override
    public int available() throws IOException {
        if (!statusWhenOpened().isRegular()) {
            return Channels.newInputStream(channel).available();
        }
        return Math.clamp(size() - position(), 0, Integer.MAX_VALUE);
    }

    public long position() throws IOException {
        return channel.position();
    }

    public void seek(long position) throws IOException {
        if (position < 0) {
            throw Errno.EINVAL.exception();
        }
        channel.position(position);
    }

    @Override
    public long size() throws IOException {
        return channel.size();
    }

    /** Shortens or lengthens the file. A position beyond the new end moves to it. */
    public void resize(long newSize) throws IOException {
        if (newSize < 0 || !writable) {
            throw Errno.EINVAL.exception();
        }
        if (newSize > size()) {
            channel.write(ByteBuffer.allocate(1), newSize - 1);
        }
        channel.truncate(newSize);
    }

    @Override
    public void force(boolean withMetadata) throws IOException {
        channel.force(withMetadata);
    }

    /** Returns false if another process, or another VM in this one, holds the region. */
    public synchronized boolean tryLock(long position, long size, boolean shared) throws IOException {
        try {
            FileLock lock = channelIf(shared ? readable : writable).tryLock(position, size, shared);
            return lock != null && locks.add(lock);
        } catch (OverlappingFileLockException _) {
            return false;
        }
    }

    public synchronized void unlock(long position, long size) throws IOException {
        for (FileLock lock : locks) {
            if (lock.position() == position && lock.size() == size) {
                locks.remove(lock);
                lock.release();
                return;
            }
        }
    }

    MemorySegment map(FileChannel.MapMode mode, long position, long size, Arena arena) throws IOException {
        try {
            return channelIf(readable && (writable || mode == FileChannel.MapMode.READ_ONLY))
                    .map(mode, position, size, arena);
        } catch (UnsupportedOperationException _) {
            throw new IOException("This file system cannot map files");
        }
    }

    private FileChannel channelIf(boolean openedForThis) throws IOException {
        if (!openedForThis) {
            throw Errno.EBADF.exception();
        }
        return channel;
    }

    @Override
    protected void dispose() throws IOException {
        channel.close();
    }
}
