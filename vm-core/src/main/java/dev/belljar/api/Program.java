package dev.belljar.api;

import java.nio.file.Path;
import java.util.List;

/**
 * What to run, named in one of the four ways that {@code java} knows.
 *
 * @param kind how {@code name} is to be read
 * @param name a class name, a path, or {@code module[/class]}
 * @param arguments what {@code main} receives
 */
public record Program(Kind kind, String name, List<String> arguments) {
    /** The ways to name a program. */
    public enum Kind {
        /** A class on the class path. */
        CLASS,
        /** A jar with a {@code Main-Class}. It replaces the class path. */
        JAR,
        /** A module, or {@code module/class}. */
        MODULE,
        /** A source file, which the guest compiles in memory. */
        SOURCE
    }

    /** Copies the arguments. */
    public Program {
        arguments = List.copyOf(arguments);
    }

    /** The main class with this binary name. */
    public static Program ofClass(String name, String... arguments) {
        return new Program(Kind.CLASS, name, List.of(arguments));
    }

    /** The main class of this jar. */
    public static Program ofJar(Path jar, String... arguments) {
        return new Program(Kind.JAR, jar.toString(), List.of(arguments));
    }
}
