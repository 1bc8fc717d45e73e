package dev.belljar.vm.gate.files;

import dev.belljar.vm.gate.descriptor.Descriptor;
import dev.belljar.vm.gate.descriptor.Errno;
import java.io.IOException;
import java.nio.file.Path;

/**
 * An open file or directory. The host's API reaches attributes by path only, so a node remembers its path and which
 * file that led to.
 */
public abstract class OpenNode extends Descriptor {
    private final Path path;
    private final FileStatus whenOpened;

    OpenNode(Path path, FileStatus whenOpened) {
        this.path = path;
        this.whenOpened = whenOpened;
    }

    /** The path by which it was opened. Fails if that no longer leads here, so that no other file is touched. */
    public final Path path() throws IOException {
        if (!FileStatus.of(path, true).isSameFile(whenOpened)) {
            throw Errno.ENOENT.exception();
        }
        return path;
    }

    /** Its status; once it has been deleted or renamed, only the size is still kept up to date. */
    public final FileStatus status() throws IOException {
        FileStatus current = FileStatus.find(path, true);
        return current != null && current.isSameFile(whenOpened) ? current : whenOpened.withSize(size());
    }

    public final FileStatus statusWhenOpened() {
        return whenOpened;
    }

    public abstract long size() throws IOException;

    /** Writes it through to the device. */
    public abstract void force(boolean withMetadata) throws IOException;
}
