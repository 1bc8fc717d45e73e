package dev.belljar.vm.verifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Classes that real compilers wrote must pass. docs/verification.md has the commands for the long runs. */
class RealClassesTest {
    private static final Path MODULES =
            FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
    private static final int SAMPLE_STRIDE = 12;

    private final ClassLibrary jdk = new ClassLibrary(ClassLoader.getSystemClassLoader());

    @Test
    void aSampleOfJavaBasePassesTypeChecking() throws IOException {
        assertThat(refusals(jdk, sampleOfJavaBase(), bytes -> bytes)).isEmpty();
    }

    @Test
    void aSampleOfJavaBasePassesTypeInference() throws IOException {
        assertThat(refusals(jdk, sampleOfJavaBase(), bytes -> OldClasses.rewrite(bytes, 49)))
                .isEmpty();
    }

    @Test
    @EnabledIfSystemProperty(named = "belljar.verify.jdk", matches = "true")
    void theWholeJdkPasses() throws IOException {
        List<Path> files = classesIn(MODULES, 1);
        ClassLibrary allModules = new ClassLibrary(new URLClassLoader(moduleRoots(), null));
        assertThat(refusals(allModules, files, bytes -> bytes)).isEmpty();
        System.out.println(files.size() + " classes of the JDK verified");
    }

    /** A jar may mention optional libraries that are not there; nothing else may go wrong. */
    @Test
    @EnabledIfSystemProperty(named = "belljar.verify.jars", matches = ".+")
    void theGivenJarsPass() throws IOException {
        List<URL> jars = new ArrayList<>();
        for (String jar : System.getProperty("belljar.verify.jars").split(File.pathSeparator)) {
            jars.add(Path.of(jar).toUri().toURL());
        }
        for (URL jar : jars) {
            URL[] thisJarFirst = Stream.concat(Stream.of(jar), jars.stream()).toArray(URL[]::new);
            try (URLClassLoader loader = new URLClassLoader(thisJarFirst, ClassLoader.getPlatformClassLoader());
                    FileSystem contents = FileSystems.newFileSystem(Path.of(URI.create(jar.toString())))) {
                List<Path> files = classesIn(contents.getPath("/"), 1);
                List<String> refusals = refusals(new ClassLibrary(loader), files, bytes -> bytes);
                assertThat(refusals).allMatch(refusal -> refusal.contains(": NoClassDefFoundError: "));
                System.out.println(
                        files.size() + " classes, " + refusals.size() + " with a missing dependency: " + jar);
            }
        }
    }

    private static List<Path> sampleOfJavaBase() throws IOException {
        List<Path> files = classesIn(MODULES.resolve("java.base"), SAMPLE_STRIDE);
        assertThat(files).hasSizeGreaterThan(400);
        return files;
    }

    private static URL[] moduleRoots() throws IOException {
        List<URL> roots = new ArrayList<>();
        try (Stream<Path> modules = Files.list(MODULES)) {
            for (Path module : modules.toList()) {
                roots.add(URI.create("jrt:/" + module.getFileName() + "/").toURL());
            }
        }
        return roots.toArray(URL[]::new);
    }

    private static List<Path> classesIn(Path root, int stride) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            return tree.filter(path -> path.toString().endsWith(".class"))
                    .filter(path -> !path.endsWith("module-info.class"))
                    .filter(path -> path.toString().hashCode() % stride == 0)
                    .toList();
        }
    }

    private static List<String> refusals(ClassLibrary library, List<Path> files, UnaryOperator<byte[]> rewrite)
            throws IOException {
        List<String> refusals = new ArrayList<>();
        for (Path file : files) {
            Verdict verdict = library.judgeMember(rewrite.apply(Files.readAllBytes(file)));
            if (!verdict.isAccepted()) {
                refusals.add(file + ": " + verdict);
            }
        }
        return refusals;
    }
}
