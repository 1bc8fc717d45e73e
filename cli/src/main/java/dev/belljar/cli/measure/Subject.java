package dev.belljar.cli.measure;

import dev.belljar.api.Program;
import dev.belljar.cli.launch.LaunchLine;
import dev.belljar.cli.support.HostJvm;
import dev.belljar.cli.support.Scratch;
import dev.belljar.cli.support.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * The program that {@code compare} times.
 *
 * @param launch the words that start it, without its arguments
 */
public record Subject(String name, List<String> launch, String classPath, String mainClass, List<String> arguments) {
    public static Subject of(Program program, LaunchLine line, Scratch scratch) throws IOException {
        String name = program.name();
        return switch (program.kind()) {
            case CLASS -> ofClass(program, line.classPath(), name.replace('/', '.'));
            case JAR -> new Subject(name, List.of("-jar", name), name, mainClassOf(name), program.arguments());
            case SOURCE -> compile(program, line, scratch);
            case MODULE -> throw new UserError("compare takes a main class, a jar or a source file, but not a module");
        };
    }

    private static Subject ofClass(Program program, String classPath, String mainClass) {
        return new Subject(
                program.name(), List.of("-cp", classPath, mainClass), classPath, mainClass, program.arguments());
    }

    private static String mainClassOf(String file) {
        try (JarFile jar = new JarFile(file)) {
            return Optional.ofNullable(jar.getManifest())
                    .map(Manifest::getMainAttributes)
                    .map(attributes -> attributes.getValue(Attributes.Name.MAIN_CLASS))
                    .map(String::strip)
                    .orElseThrow(() -> new UserError(file + " has no Main-Class in its manifest"));
        } catch (IOException e) {
            throw new UserError("read the jar " + file, e);
        }
    }

    /** The host compiles a source file once, so that the engines are timed on the program and not on javac. */
    private static Subject compile(Program program, LaunchLine line, Scratch scratch) throws IOException {
        Path classes = Files.createDirectory(scratch.file("classes"));
        String release = line.sourceRelease();
        List<String> arguments = HostJvm.join(
                List.of("-proc:none", "--release", release, "-cp", line.classPath(), "-d", classes.toString()),
                line.optionWords().contains("--enable-preview") ? List.of("--enable-preview") : List.of(),
                List.of(program.name()));
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
            throw new UserError(program.name() + " does not compile");
        }
        String classFile = Path.of(program.name()).getFileName().toString().replaceFirst("\\.java$", ".class");
        try (Stream<Path> files = Files.walk(classes)) {
            String mainClass = files.filter(file -> file.endsWith(classFile))
                    .map(file -> classes.relativize(file)
                            .toString()
                            .replaceFirst("\\.class$", "")
                            .replace('/', '.'))
                    .findFirst()
                    .orElseThrow(() -> new UserError(program.name() + " has no class of the file's name"));
            return ofClass(program, classes + File.pathSeparator + line.classPath(), mainClass);
        }
    }
}
