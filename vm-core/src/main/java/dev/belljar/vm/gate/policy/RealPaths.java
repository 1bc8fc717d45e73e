package dev.belljar.vm.gate.policy;

import dev.belljar.vm.gate.descriptor.Errno;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;

/** Finds the file that a path leads to, whether or not it exists yet. */
public final class RealPaths {
    /** The kernel refuses a path of this many bytes. It also bounds the work here, which grows with the square of the length. */
    public static final int PATH_MAX = 4096;

    private static final int MAX_LINKS = 40;

    private RealPaths() {}

    /** Resolves {@code ..} and symbolic links, dangling ones too. A link in last place stays unless followed. */
    public static Path resolve(Path path, boolean followLast) throws IOException {
        Path absolute = path.toAbsolutePath();
        Path root = Objects.requireNonNull(absolute.getRoot());
        Deque<Path> names = new ArrayDeque<>();
        pushNames(absolute, names);
        Path reached = root;
        int links = 0;
        while (!names.isEmpty()) {
            Path name = names.pop();
            if (name.toString().equals("..")) {
                reached = Objects.requireNonNullElse(reached.getParent(), root);
            } else if (!name.toString().equals(".")) {
                Path next = reached.resolve(name);
                if (next.toString().length() >= PATH_MAX) {
                    throw Errno.ENAMETOOLONG.exception();
                }
                if ((names.isEmpty() && !followLast) || !Files.isSymbolicLink(next)) {
                    reached = next;
                } else if (++links > MAX_LINKS) {
                    throw new FileSystemLoopException(path.toString());
                } else {
                    Path target = Files.readSymbolicLink(next);
                    reached = target.isAbsolute() ? root : reached;
                    pushNames(target, names);
                }
            }
        }
        return reached;
    }

    // A link's target is stored as it was typed, so its names can end in slashes, which would hide a link or "..".
    private static void pushNames(Path path, Deque<Path> names) {
        for (int index = path.getNameCount() - 1; index >= 0; index--) {
            Path name = path.getName(index);
            String text = name.toString();
            if (text.indexOf('/') >= 0) {
                name = path.getFileSystem().getPath(text.replace("/", ""));
            }
            names.push(name);
        }
    }
}
