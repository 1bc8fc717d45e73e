package dev.belljar.cli.launch;

import dev.belljar.api.Program;
import dev.belljar.cli.support.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed {@code java} command line: options, then the program, then the program's own arguments. */
public final class LaunchLine {
    private final VmFlags options;
    private final List<Inquiry> inquiries = new ArrayList<>();
    private final List<String> optionWords = new ArrayList<>();
    private @Nullable Program program;
    private @Nullable String sourceRelease;

    /** Throws {@link UserError} for a line that makes no sense. */
    public LaunchLine(List<String> arguments, @Nullable String classPathVariable) {
        options = new VmFlags(classPathVariable);
        Words words = new Words(arguments);
        while (program == null && words.hasNext()) {
            take(words.next(), words);
        }
    }

    /** The program, unless the line names none. */
    public @Nullable Program program() {
        return program;
    }

    /** The options, with argument files expanded and without the class path. */
    public List<String> optionWords() {
        return optionWords;
    }

    /** Those of {@link #optionWords()} that mean the same to any JVM. */
    public List<String> portableOptionWords() {
        return optionWords.stream().filter(word -> !VmFlags.isBelljarOnly(word)).toList();
    }

    /** The class path of a program that is not a jar, with wildcards expanded. */
    public String classPath() {
        return options.classPath().isEmpty() ? "." : options.classPath();
    }

    /** Whether {@code java} would fill in "." as the class path. With {@code --source} it leaves that empty. */
    boolean impliesClassPath(Program.Kind kind) {
        return !options.hasClassPath()
                && (kind == Program.Kind.CLASS || (kind == Program.Kind.SOURCE && sourceRelease == null));
    }

    /** The Java release that a source file is written for. */
    public String sourceRelease() {
        return sourceRelease == null ? System.getProperty("java.specification.version") : sourceRelease;
    }

    /** Whether the word after this option belongs to it. */
    public static boolean takesValue(String option) {
        return List.of("-cp", "-classpath", "--class-path", "-p", "--source").contains(option)
                || VmFlags.takesValue(option);
    }

    VmFlags options() {
        return options;
    }

    List<Inquiry> inquiries() {
        return inquiries;
    }

    private void take(String word, Words words) {
        if (!word.startsWith("-")) {
            boolean source = sourceRelease != null || (word.endsWith(".java") && Files.exists(Path.of(word)));
            program = new Program(source ? Program.Kind.SOURCE : Program.Kind.CLASS, word, words.rest());
            return;
        }
        Inquiry inquiry = Inquiry.of(word);
        if (inquiry != null) {
            inquiries.add(inquiry);
            return;
        }
        int equals = word.startsWith("--") ? word.indexOf('=') : -1;
        String name = equals < 0 ? word : word.substring(0, equals);
        String attached = equals < 0 ? null : word.substring(equals + 1);
        switch (name) {
            case "-jar" -> takeJar(words);
            case "-m", "--module" -> choose(name, Program.Kind.MODULE, words.valueOf(name, attached), words);
            case "-cp", "-classpath", "--class-path" ->
                options.setClassPath(attached == null ? words.valueOf(name, null) : attached);
            case "--disable-@files" -> words.stopExpanding();
            case "--source" -> {
                sourceRelease = words.valueOf(name, attached);
                addOption("-Djdk.internal.javac.source=" + sourceRelease);
            }
            case "-p" -> addOption("--module-path=" + words.valueOf(name, null));
            default -> addOption(VmFlags.takesValue(name) ? name + "=" + words.valueOf(name, attached) : word);
        }
    }

    /** Options may stand between {@code -jar} and the file. */
    private void takeJar(Words words) {
        String word = words.valueOf("-jar", null);
        while (word.startsWith("-")) {
            take(word, words);
            word = words.valueOf("-jar", null);
        }
        choose("-jar", Program.Kind.JAR, word, words);
    }

    private void choose(String option, Program.Kind kind, String name, Words words) {
        if (sourceRelease != null) {
            throw new UserError(option + " cannot be combined with --source");
        }
        program = new Program(kind, name, words.rest());
    }

    private void addOption(String option) {
        options.add(option);
        optionWords.add(option);
    }
}
