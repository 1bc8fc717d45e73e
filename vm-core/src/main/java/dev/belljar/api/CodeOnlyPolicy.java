package dev.belljar.api;

import dev.belljar.vm.gate.policy.Access;
import dev.belljar.vm.gate.policy.AccessPolicy;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The default policy: a guest may read the JDK and its own code, and nothing else. */
final class CodeOnlyPolicy implements AccessPolicy {
    private static final List<String> CODE_PATHS = List.of("java.class.path", "jdk.module.path");

    private final List<Path> roots = new ArrayList<>();

    CodeOnlyPolicy(Map<String, String> properties, Program program) {
        addRoot(System.getProperty("java.home"));
        for (String key : CODE_PATHS) {
            for (String entry : properties.getOrDefault(key, "").split(File.pathSeparator)) {
                addRoot(entry);
            }
        }
        if (program.kind() == Program.Kind.SOURCE) {
            addRoot(program.name());
        }
    }

    /** An empty entry means the working directory to the class loader, but is too easily written by accident. */
    private void addRoot(String entry) {
        Path path = Path.of(entry);
        if (!entry.isEmpty() && Files.exists(path)) {
            try {
                roots.add(path.toRealPath());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public boolean allows(Access access) {
        for (Path root : roots) {
            if (access instanceof Access.ReadFile(Path file) && file.startsWith(root)) {
                return true;
            }
            // Making a path canonical inspects each directory above it.
            if (access instanceof Access.InspectFile(Path file) && (file.startsWith(root) || root.startsWith(file))) {
                return true;
            }
        }
        return false;
    }
}
