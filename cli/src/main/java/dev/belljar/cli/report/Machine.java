package dev.belljar.cli.report;

import dev.belljar.cli.support.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a report was measured. */
public record Machine(String processor, int cores, String system, String jdk, String belljar) {
    public static Machine current() throws IOException {
        String architecture = System.getProperty("os.arch");
        String processor = Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(architecture);
        return new Machine(
                processor,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name") + " " + System.getProperty("os.version") + " " + architecture,
                System.getProperty("java.vendor") + " " + Runtime.version(),
                Version.current());
    }

    String summary() {
        return "Belljar %s on %s; %s, %d cores; %s".formatted(belljar, jdk, processor, cores, system);
    }
}
