package dev.belljar.cli.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A private temporary directory that goes away when closed, or when the user interrupts the command. */
public final class Scratch implements AutoCloseable {
    private final Path directory;
    private final Thread onInterrupt = new Thread(this::delete);

    public Scratch() throws IOException {
        directory = Files.createTempDirectory("belljar");
        Runtime.getRuntime().addShutdownHook(onInterrupt);
    }

    public Path file(String name) {
        return directory.resolve(name);
    }

    @Override
    public void close() {
        delete();
    }

    private synchronized void delete() {
        if (!Files.exists(directory)) {
            return;
        }
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
