package dev.belljar.cli.launch;

import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** Expands the {@code dir/*} entries of a class path. */
final class ClassPaths {
    private ClassPaths() {}

    static String expand(String classPath) {
        List<String> entries = new ArrayList<>();
        for (String entry : classPath.split(":", -1)) {
            List<String> jars = isWildcard(entry) ? jarsIn(entry.substring(0, entry.length() - 1)) : List.of();
            // A wildcard that matches nothing stays. Dropping it could leave an empty path, which means ".".
            entries.addAll(jars.isEmpty() ? List.of(entry) : jars);
        }
        return String.join(":", entries);
    }

    private static boolean isWildcard(String entry) {
        return (entry.equals("*") || entry.endsWith("/*")) && !new File(entry).exists();
    }

    /** In the directory's own order, so that duplicate classes resolve as they do under {@code java}. */
    private static List<String> jarsIn(String prefix) {
        List<String> jars = new ArrayList<>();
        String[] names = new File(prefix.isEmpty() ? "." : prefix).list();
        for (String name : names == null ? new String[0] : names) {
            if ((name.endsWith(".jar") || name.endsWith(".JAR")) && !name.contains(":")) {
                jars.add(prefix + name);
            }
        }
        return jars;
    }
}
