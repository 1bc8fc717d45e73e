package dev.belljar.vm.gate.policy;

import dev.belljar.vm.gate.descriptor.Errno;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;

/**
 * Allows some actions on files. Its path is resolved once, so a link that appears later does not widen it. The
 * directories that lead to it may be inspected, but not listed.
 */
record FileRule(Path spelling, Path real, Reach reach, Set<Action> actions) implements Rule {
    /** Which files a path stands for. */
    enum Reach {
        ITSELF,
        CHILDREN,
        DESCENDANTS,
        TREE
    }

    enum Action {
        READ,
        WRITE,
        DELETE,
        EXECUTE,
        SOCKET
    }

    static FileRule of(Path path, Reach reach, Set<Action> actions) {
        try {
            return new FileRule(path.toAbsolutePath().normalize(), RealPaths.resolve(path, true), reach, actions);
        } catch (IOException failure) {
            throw new IllegalArgumentException("Cannot resolve " + path + ": " + Errno.describe(failure), failure);
        }
    }

    @Override
    public boolean covers(Access access) {
        if (access instanceof Access.InspectFile(Path path)) {
            return reaches(path) || real.startsWith(path) || spelling.startsWith(path);
        }
        return (access instanceof Access.ReadFile(Path read) && allows(Action.READ, read))
                || (access instanceof Access.WriteFile(Path written) && allows(Action.WRITE, written))
                || (access instanceof Access.DeleteFile(Path deleted) && allows(Action.DELETE, deleted))
                || (access instanceof Access.UnixSocket(Path socket) && allows(Action.SOCKET, socket))
                || (access instanceof Access.Run(String program) && allowsRunning(program));
    }

    // A name that is not absolute is looked up in the PATH, so only a rule for all files can vouch for it.
    private boolean allowsRunning(String program) {
        try {
            return actions.contains(Action.EXECUTE)
                    && (program.startsWith("/")
                            ? reaches(RealPaths.resolve(Path.of(program), true))
                            : reach == Reach.TREE && real.getNameCount() == 0);
        } catch (IOException | InvalidPathException _) {
            return false;
        }
    }

    private boolean allows(Action action, Path path) {
        return actions.contains(action) && reaches(path);
    }

    boolean reaches(Path path) {
        return switch (reach) {
            case ITSELF -> path.equals(real);
            case CHILDREN -> real.equals(path.getParent());
            case DESCENDANTS -> path.startsWith(real) && !path.equals(real);
            case TREE -> path.startsWith(real);
        };
    }
}
