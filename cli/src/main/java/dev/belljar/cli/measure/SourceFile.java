package dev.belljar.cli.measure;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import dev.belljar.cli.launch.LaunchLine;
import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** A program's source file, which the host compiles by the rules of {@code java FILE.java}. */
final class SourceFile extends SimpleJavaFileObject {
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final String name;
    private final String text;

    SourceFile(String name) {
        super(Path.of(name).toUri(), Kind.SOURCE);
        this.name = name;
        try {
            text = Files.readString(Path.of(name)).replaceFirst("^#!.*", "");
        } catch (IOException e) {
            throw new UserError("read " + name, e);
        }
    }

    /** Also compiles the files of its source tree that it uses. Returns the name of the main class. */
    String compile(LaunchLine line, Path classes) throws IOException {
        // Errors are left for the compilation to report.
        JavacTask parser =
                (JavacTask) javac.getTask(null, null, new DiagnosticCollector<>(), null, null, List.of(this));
        CompilationUnitTree unit = parser.parse().iterator().next();
        String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
        Path root = Path.of(name).toAbsolutePath().resolveSibling(prefix.replaceAll("[^.]+\\.", "../"));

        List<String> options = languageOptions(line);
        options.addAll(List.of("-proc:none", "-cp", line.classPath(), "-d", classes.toString()));
        // The program runs from the class path, so javac must not take it for part of a module.
        if (!Files.exists(root.resolve("module-info.java"))) {
            options.addAll(List.of("-sourcepath", root.toString(), "-Xprefer:source"));
        }
        try {
            if (!javac.getTask(null, null, null, options, null, List.of(this)).call()) {
                throw new UserError(name + " does not compile");
            }
        } catch (IllegalArgumentException badOption) {
            throw new UserError("cannot compile " + name + ": " + badOption.getMessage());
        }
        return prefix + mainClass(unit).getSimpleName();
    }

    private static List<String> languageOptions(LaunchLine line) {
        // With --release, javac refuses --add-exports.
        boolean current = line.sourceRelease().equals(System.getProperty("java.specification.version"));
        List<String> options = new ArrayList<>(List.of(current ? "--source" : "--release", line.sourceRelease()));
        line.optionWords().stream()
                .filter(word -> word.matches("--enable-preview|--module-path=.*|--add-modules=(?!.*ALL-DEFAULT).*")
                        || (current && word.startsWith("--add-exports=")))
                .forEach(options::add);
        return options;
    }

    /** The first class if it has a {@code main}, or else the one that is named after the file. */
    private ClassTree mainClass(CompilationUnitTree unit) {
        List<ClassTree> classes = unit.getTypeDecls().stream()
                .filter(ClassTree.class::isInstance)
                .map(ClassTree.class::cast)
                .toList();
        if (classes.isEmpty()) {
            throw new UserError(name + " declares no class");
        }
        ClassTree first = classes.getFirst();
        boolean hasMain = first.getMembers().stream()
                .anyMatch(member ->
                        member instanceof MethodTree method && method.getName().contentEquals("main"));
        return classes.stream()
                .filter(each -> !hasMain && Path.of(name).endsWith(each.getSimpleName() + ".java"))
                .findFirst()
                .orElse(first);
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** A public class need not be named after the file. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && !simpleName.equals("module-info") && !simpleName.equals("package-info");
    }
}
