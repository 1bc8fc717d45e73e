package dev.belljar.vm.natives;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.natives.binding.NativeTables;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every native of java.base is bound, or is listed in {@code unbound.txt} with the reason why not. */
class UnboundNativesTest {
    @Test
    void theListOfUnboundNativesIsExact() throws IOException {
        List<String> unbound = unboundNatives();
        List<String> patterns = listedPatterns();
        assertThat(unbound.stream().filter(name -> patterns.stream().noneMatch(name::matches)))
                .as("unbound natives with no reason")
                .isEmpty();
        assertThat(patterns.stream().filter(pattern -> unbound.stream().noneMatch(name -> name.matches(pattern))))
                .as("reasons that apply to no unbound native")
                .isEmpty();
    }

    static List<String> unboundNatives() throws IOException {
        List<String> names = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of(URI.create("jrt:/java.base")))) {
            for (Path path :
                    files.filter(file -> file.toString().endsWith(".class")).toList()) {
                ClassFile file = ClassFile.parse(Files.readAllBytes(path), true, true);
                for (MethodInfo method : file.methods()) {
                    if ((method.accessFlags() & AccessFlags.NATIVE) != 0 && !isBound(file, method)) {
                        names.add(file.name() + "." + method.name());
                    }
                }
            }
        }
        return names;
    }

    private static boolean isBound(ClassFile file, MethodInfo method) {
        String receiver = (method.accessFlags() & AccessFlags.STATIC) == 0 ? "L" : "";
        String shape = "(" + receiver + Descriptors.parameterKinds(method.descriptor()) + ")"
                + Descriptors.returnKind(method.descriptor());
        return Stream.of(NativeTables.of(file.name())).anyMatch(table -> table.find(method.name(), shape, false) >= 0);
    }

    private static List<String> listedPatterns() throws IOException {
        try (InputStream list = UnboundNativesTest.class.getResourceAsStream("unbound.txt")) {
            List<String[]> rows = new String(list.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.strip().split("\\s+", 2))
                    .toList();
            assertThat(rows).as("a pattern and a reason").allMatch(row -> row.length == 2);
            return rows.stream().map(row -> row[0]).toList();
        }
    }
}
