package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.cli.support.HostJvm;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;

/** Runs the host's javac and jar. */
final class Tools {
    private Tools() {}

    static void run(String tool, List<String> arguments) {
        StringWriter messages = new StringWriter();
        PrintWriter writer = new PrintWriter(messages, true);
        int status = ToolProvider.findFirst(tool).orElseThrow().run(writer, writer, arguments.toArray(String[]::new));
        assertThat(status).as("%s", messages).isZero();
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
