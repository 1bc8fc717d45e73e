package dev.belljar.vm.gate.policy;

import java.nio.file.Path;
import java.util.List;

/** The host files that the class library reads for itself, and that every guest therefore needs. */
public final class JdkFiles {
    private JdkFiles() {}

    public static Path home() {
        return Path.of(System.getProperty("java.home"));
    }

    public static List<Path> roots() {
        return List.of(home(), Path.of("/dev/random"), Path.of("/dev/urandom"));
    }
}
