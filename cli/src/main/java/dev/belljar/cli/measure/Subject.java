package dev.belljar.cli.measure;

import dev.belljar.api.Program;
import dev.belljar.cli.launch.LaunchLine;
import dev.belljar.cli.support.Scratch;
import dev.belljar.cli.support.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/**
 * The program that {@code compare} times.
 *
 * @param launch the words that start it, without its arguments
 * @param manifestOptions what a jar's manifest asks for, as options for a JVM that has the jar on its class path
 */
public record Subject(
        String name,
        List<String> launch,
        List<String> manifestOptions,
        String classPath,
        String mainClass,
        List<String> arguments) {
    public static Subject of(Program program, LaunchLine line, Scratch scratch) throws IOException {
        return switch (program.kind()) {
            case CLASS -> ofClass(program, line.classPath(), program.name().replace('/', '.'));
            case JAR -> ofJar(program);
            case SOURCE -> {
                // Compiled once, so that the engines are timed on the program and not on javac.
                Path classes = Files.createDirectory(scratch.file("classes"));
                String mainClass = new SourceFile(program.name()).compile(line, classes);
                yield ofClass(program, classes + File.pathSeparator + line.classPath(), mainClass);
            }
            case MODULE -> throw new UserError("compare takes a main class, a jar or a source file, but not a module");
        };
    }

    private static Subject ofClass(Program program, String classPath, String mainClass) {
        return new Subject(
                program.name(),
                List.of("-cp", classPath, mainClass),
                List.of(),
                classPath,
                mainClass,
                program.arguments());
    }

    private static Subject ofJar(Program program) {
        String file = program.name();
        Attributes manifest = manifestOf(file);
        String mainClass = manifest.getValue(Attributes.Name.MAIN_CLASS);
        if (mainClass == null) {
            throw new UserError(file + " has no Main-Class in its manifest");
        }
        List<String> options = Stream.of("Add-Exports", "Add-Opens")
                .flatMap(key -> Stream.of(Objects.requireNonNullElse(manifest.getValue(key), "")
                                .split(" "))
                        .filter(target -> target.contains("/"))
                        .map(target -> "--" + key.toLowerCase(Locale.ROOT) + "=" + target + "=ALL-UNNAMED"))
                .toList();
        return new Subject(
                file, List.of("-jar", file), options, file, mainClass.strip().replace('/', '.'), program.arguments());
    }

    private static Attributes manifestOf(String file) {
        try (JarFile jar = new JarFile(file)) {
            return Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new)
                    .getMainAttributes();
        } catch (IOException e) {
            throw new UserError("read the jar " + file, e);
        }
    }
}
