package dev.belljar.vm.gate.files;

import dev.belljar.vm.gate.NativeText;
import dev.belljar.vm.gate.descriptor.Errno;
import dev.belljar.vm.gate.policy.RealPaths;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/**
 * Turns the guest's file names into host paths and back. A name is bytes, which need not be valid in any encoding.
 * The host takes and gives such bytes only in a file URI.
 */
public final class FileNames {
    private final Path workingDirectory;
    private final List<Path> hostPaths;

    /** Whatever is under one of {@code hostPaths} is the host's, even if the guest has a file system of its own. */
    public FileNames(Path workingDirectory, List<Path> hostPaths) {
        this.workingDirectory = workingDirectory;
        this.hostPaths = hostPaths;
    }

    /** The absolute path that a name stands for. */
    public Path locate(String name) throws IOException {
        return locate(NativeText.encode(name));
    }

    public Path locate(byte[] name) throws IOException {
        return locate(workingDirectory, name);
    }

    public Path locate(Path directory, byte[] name) throws IOException {
        Path path = directory.resolve(parse(directory.getFileSystem(), name));
        if (!isOnHost(workingDirectory)) {
            Path onHost = parse(FileSystems.getDefault(), bytesOf(path.normalize()));
            for (Path shared : hostPaths) {
                if (onHost.startsWith(shared)) {
                    return onHost;
                }
            }
            return parse(workingDirectory.getFileSystem(), bytesOf(path));
        }
        return path;
    }

    /** Whether this is a host file that is only lent to a guest with a file system of its own. */
    boolean isLent(Path path) {
        return path.getFileSystem() != workingDirectory.getFileSystem();
    }

    static Path parse(FileSystem fileSystem, byte[] name) throws IOException {
        if (name.length == 0) {
            throw Errno.ENOENT.exception();
        }
        if (name.length >= RealPaths.PATH_MAX) {
            throw Errno.ENAMETOOLONG.exception();
        }
        try {
            if (fileSystem != FileSystems.getDefault() || isAscii(name)) {
                return fileSystem.getPath(NativeText.decode(name));
            }
            StringBuilder uri = new StringBuilder("file:///");
            for (byte unit : name) {
                if (unit != '/') {
                    uri.append('%').append(HexFormat.of().toHexDigits(unit));
                } else if (uri.charAt(uri.length() - 1) != '/') {
                    uri.append('/');
                }
            }
            Path absolute = Path.of(URI.create(uri.toString()));
            return name[0] == '/' ? absolute : absolute.subpath(0, absolute.getNameCount());
        } catch (IllegalArgumentException _) {
            throw Errno.EINVAL.exception();
        }
    }

    public static byte[] bytesOf(Path path) {
        String text = path.toString();
        if (text.indexOf('\uFFFD') < 0 || !isOnHost(path)) {
            return NativeText.encode(text);
        }
        String escaped = Path.of("/").resolve(path).toUri().getRawPath();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int end = escaped.length() - (escaped.endsWith("/") ? 1 : 0);
        int index = path.isAbsolute() ? 0 : 1;
        while (index < end) {
            boolean isEscape = escaped.charAt(index) == '%';
            bytes.write(isEscape ? HexFormat.fromHexDigits(escaped, index + 1, index + 3) : escaped.charAt(index));
            index += isEscape ? 3 : 1;
        }
        return bytes.toByteArray();
    }

    public static boolean isOnHost(Path path) {
        return path.getFileSystem() == FileSystems.getDefault();
    }

    private static boolean isAscii(byte[] name) {
        for (byte unit : name) {
            if (unit < 0) {
                return false;
            }
        }
        return true;
    }
}
