package dev.belljar.vm.gate.policy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What ordinary code needs in any sandbox: the JDK's files, the address of localhost and a few properties. */
final class JdkRule implements Rule {
    /** Deep enough for {@code lib/security/cacerts} and {@code conf/security/policy/unlimited/*}. */
    private static final int LINK_SEARCH_DEPTH = 5;

    /** Those that the JDK's default policy let all code read. */
    private static final List<String> OPEN_PROPERTIES = List.of(
            "java.version",
            "java.vendor",
            "java.vendor.url",
            "java.class.version",
            "os.name",
            "os.version",
            "os.arch",
            "file.separator",
            "path.separator",
            "line.separator",
            "java.specification.version",
            "java.specification.maintenance.version",
            "java.specification.vendor",
            "java.specification.name",
            "java.vm.specification.version",
            "java.vm.specification.vendor",
            "java.vm.specification.name",
            "java.vm.version",
            "java.vm.vendor",
            "java.vm.name");

    private final List<Rule> roots = new ArrayList<>();
    private @Nullable List<Rule> linkTargets;

    JdkRule() {
        for (Path root : JdkFiles.roots()) {
            roots.add(reading(root));
        }
    }

    @Override
    public boolean covers(Access access) {
        if (access instanceof Access.UseProperty(String name, boolean write)) {
            return !write && OPEN_PROPERTIES.contains(name);
        }
        if (access instanceof Access.Resolve(String name)) {
            return name.equalsIgnoreCase(HostPattern.LOCALHOST);
        }
        return (access instanceof Access.ReadFile || access instanceof Access.InspectFile)
                && (Rule.anyCovers(roots, access) || Rule.anyCovers(linkTargets(), access));
    }

    /** Distributions keep the JDK's configuration and certificates under /etc, behind links. */
    private synchronized List<Rule> linkTargets() {
        if (linkTargets == null) {
            try (Stream<Path> files = Files.walk(RealPaths.resolve(JdkFiles.home(), true), LINK_SEARCH_DEPTH)) {
                linkTargets = files.filter(Files::isSymbolicLink)
                        .map(JdkRule::reading)
                        .toList();
            } catch (IOException | UncheckedIOException _) {
                // What cannot be found stays closed, and a denial will name it.
                linkTargets = List.of();
            }
        }
        return linkTargets;
    }

    private static Rule reading(Path path) {
        return FileRule.of(path, FileRule.Reach.TREE, Set.of(FileRule.Action.READ));
    }
}
