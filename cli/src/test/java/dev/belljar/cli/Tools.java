package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.cli.support.HostJvm;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Runs the host's javac and jar. */
final class Tools {
    private Tools() {}

    static void run(String tool, List<String> arguments) {
        StringWriter messages = new StringWriter();
        PrintWriter writer = new PrintWriter(messages, true);
        int status = ToolProvider.findFirst(tool).orElseThrow().run(writer, writer, arguments.toArray(String[]::new));
        assertThat(status).as("%s", messages).isZero();
    }

    /** The jars on the tests' own class path whose names start with one of these words. */
    static List<String> jars(List<String> names) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> names.stream()
                        .anyMatch(name -> new File(entry).getName().startsWith(name + "-")))
                .toList();
    }

    /** Writes one source file into the directory, and compiles it there. */
    static void compile(Path directory, String className, String source, String... options) throws IOException {
        Path file = Files.writeString(Files.createDirectories(directory).resolve(className + ".java"), source);
        run(
                "javac",
                HostJvm.join(
                        List.of("-cp", directory.toString(), "-d", directory.toString(), file.toString()),
                        List.of(options)));
    }
}
