package dev.belljar.cli;

import dev.belljar.cli.support.HostJvm;
import dev.belljar.cli.support.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The distribution archive, unpacked once under an awkward name, with its start-up cache built. */
final class Installation {
    private static final Path FOLDER = unpack();

    static final Path ROOT = FOLDER.resolve("with space");
    static final Path LAUNCHER = ROOT.resolve("bin/belljar");

    static {
        Run.of(belljar(FOLDER, "cache", "build")).succeeded();
    }

    private Installation() {}

    static ProcessBuilder belljar(Path directory, String... arguments) {
        return command(LAUNCHER, directory, arguments);
    }

    static ProcessBuilder host(Path directory, String... arguments) {
        return command(Path.of(HostJvm.java()), directory, arguments);
    }

    static ProcessBuilder command(Path program, Path directory, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(HostJvm.join(List.of(program.toString()), List.of(arguments)));
        builder.environment().put("XDG_CACHE_HOME", FOLDER.resolve("cache").toString());
        builder.environment().put("JAVA25_HOME", System.getProperty("java.home"));
        // The tests do not mind sharing the machine with another JMH.
        builder.environment().put("BELLJAR_HOST_OPTIONS", "-Djmh.ignoreLock=true");
        builder.environment().keySet().removeAll(Set.of("CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        return builder.directory(directory.toFile());
    }

    private static Path unpack() {
        try {
            Path folder = Files.createDirectory(new Scratch().file("installation"));
            Path root = Files.createDirectory(folder.resolve("with space"));
            String archive = System.getProperty("belljar.archive");
            Run.of(new ProcessBuilder("tar", "-xzf", archive, "-C", root.toString(), "--strip-components=1"))
                    .succeeded();
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
