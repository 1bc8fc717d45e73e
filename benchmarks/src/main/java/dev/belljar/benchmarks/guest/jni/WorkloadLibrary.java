package dev.belljar.benchmarks.guest.jni;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Builds {@code workloads.c} with the system's compiler, and loads it. */
final class WorkloadLibrary {
    private WorkloadLibrary() {}

    @SuppressWarnings("restricted")
    static void load() throws IOException, InterruptedException {
        Path library = Files.createTempFile("belljar-workloads", ".so");
        try {
            compileTo(library);
            System.load(library.toString());
        } finally {
            Files.deleteIfExists(library);
        }
    }

    private static void compileTo(Path library) throws IOException, InterruptedException {
        Path headers = Path.of(System.getProperty("java.home"), "include");
        Process compiler;
        try {
            compiler = new ProcessBuilder(
                            "cc",
                            "-shared",
                            "-fPIC",
                            "-O2",
                            "-I" + headers,
                            "-I" + headers.resolve("linux"),
                            "-o",
                            library.toString(),
                            "-xc",
                            "-")
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw new IOException("the jni suite needs a C compiler named cc", e);
        }
        try (InputStream source = Objects.requireNonNull(WorkloadLibrary.class.getResourceAsStream("workloads.c"));
                OutputStream input = compiler.getOutputStream()) {
            source.transferTo(input);
        }
        String messages = new String(compiler.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (compiler.waitFor() != 0) {
            throw new IOException("cc failed: " + messages);
        }
    }
}
