package dev.belljar.vm.gate.descriptor;

import java.io.IOException;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.NotLinkException;
import java.util.Map;

/** The Linux error numbers that the class library tells apart or shows, and how host exceptions map to them. */
public enum Errno {
    EPERM(1, "Operation not permitted"),
    ENOENT(2, "No such file or directory"),
    EIO(5, "Input/output error"),
    ENXIO(6, "No such device or address"),
    E2BIG(7, "Argument list too long"),
    EBADF(9, "Bad file descriptor"),
    EAGAIN(11, "Resource temporarily unavailable"),
    EACCES(13, "Permission denied"),
    EBUSY(16, "Device or resource busy"),
    EEXIST(17, "File exists"),
    EXDEV(18, "Invalid cross-device link"),
    ENODEV(19, "No such device"),
    ENOTDIR(20, "Not a directory"),
    EISDIR(21, "Is a directory"),
    EINVAL(22, "Invalid argument"),
    EMFILE(24, "Too many open files"),
    ETXTBSY(26, "Text file busy"),
    EFBIG(27, "File too large"),
    ENOSPC(28, "No space left on device"),
    ESPIPE(29, "Illegal seek"),
    EROFS(30, "Read-only file system"),
    EMLINK(31, "Too many links"),
    EPIPE(32, "Broken pipe"),
    ERANGE(34, "Numerical result out of range"),
    ENAMETOOLONG(36, "File name too long"),
    ENOTEMPTY(39, "Directory not empty"),
    ELOOP(40, "Too many levels of symbolic links"),
    ENODATA(61, "No data available"),
    ENOTSUP(95, "Operation not supported"),
    EDQUOT(122, "Disk quota exceeded"),
    ECANCELED(125, "Operation canceled");

    private final int number;
    private final String text;

    Errno(int number, String text) {
        this.number = number;
        this.text = text;
    }

    public int number() {
        return number;
    }

    /** The failure as {@code java.io} reports it; {@link #of} gives this constant back. */
    public IOException exception() {
        return new IOException(text);
    }

    /** What {@code strerror} says. */
    public static String textOf(int number) {
        for (Errno errno : values()) {
            if (errno.number == number) {
                return errno.text;
            }
        }
        return "Unknown error " + number;
    }

    /** The error behind a host exception, or {@link #EIO} if it has no number here. */
    public static Errno of(IOException failure) {
        Errno implied = ImpliedByType.ERRNOS.get(failure.getClass());
        return implied != null ? implied : mentionedIn(reasonOf(failure));
    }

    private static final class ImpliedByType {
        static final Map<Class<?>, Errno> ERRNOS = Map.of(
                NoSuchFileException.class,
                ENOENT,
                FileAlreadyExistsException.class,
                EEXIST,
                AccessDeniedException.class,
                EACCES,
                DirectoryNotEmptyException.class,
                ENOTEMPTY,
                NotDirectoryException.class,
                ENOTDIR,
                NotLinkException.class,
                EINVAL,
                AtomicMoveNotSupportedException.class,
                EXDEV,
                FileSystemLoopException.class,
                ELOOP,
                ClosedChannelException.class,
                EBADF,
                AsynchronousCloseException.class,
                EBADF);
    }

    /** The cause of a host exception, without the host's paths. */
    public static String describe(IOException failure) {
        Errno errno = of(failure);
        return errno == EIO ? reasonOf(failure) : errno.text;
    }

    // The host hides its error numbers, but quotes their text, at times with words of its own around it.
    private static Errno mentionedIn(String reason) {
        for (Errno errno : values()) {
            if (reason.contains(errno.text)) {
                return errno;
            }
        }
        return EIO;
    }

    private static String reasonOf(IOException failure) {
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return reason == null ? EIO.text : reason;
    }
}
