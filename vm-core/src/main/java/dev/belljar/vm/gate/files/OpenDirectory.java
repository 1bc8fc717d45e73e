package dev.belljar.vm.gate.files;

import dev.belljar.vm.gate.descriptor.Errno;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An open directory, with a cursor over its entries. */
public final class OpenDirectory extends OpenNode {
    private @Nullable DirectoryStream<Path> stream;
    private Iterator<Path> entries = Collections.emptyIterator();
    private boolean disposed;

    OpenDirectory(Path path, FileStatus status) {
        super(path, status);
    }

    public synchronized void startListing() throws IOException {
        if (disposed || stream != null) {
            throw Errno.EBADF.exception();
        }
        stream = Files.newDirectoryStream(path());
        entries = stream.iterator();
    }

    /** The name of the next entry, or null after the last. */
    public synchronized @Nullable Path nextName() throws IOException {
        try {
            return entries.hasNext() ? entries.next().getFileName() : null;
        } catch (DirectoryIteratorException failure) {
            throw Objects.requireNonNull(failure.getCause());
        }
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        throw Errno.EISDIR.exception();
    }

    @Override
    public long size() {
        return statusWhenOpened().size();
    }

    @Override
    public void force(boolean withMetadata) throws IOException {
        Path path = path();
        if (FileNames.isOnHost(path)) {
            try (FileChannel channel = FileChannel.open(path)) {
                channel.force(withMetadata);
            }
        }
    }

    @Override
    protected synchronized void dispose() throws IOException {
        disposed = true;
        if (stream != null) {
            stream.close();
        }
    }
}
