package dev.belljar.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.belljar");

    /** The first package may use, of Belljar, only itself and the others. */
    private static void mayUseOnly(String... packages) {
        String[] allowed =
                Stream.of(packages).map(name -> "dev.belljar." + name + "..").toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage(allowed[0])
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(allowed).or(resideOutsideOfPackage("dev.belljar..")))
                .check(PRODUCT);
    }

    @Test
    void theCollectorKnowsNoClasses() {
        mayUseOnly("gc");
    }

    @Test
    void classFilesAndTheVerifierKnowNoRuntime() {
        mayUseOnly("vm.classfile");
        mayUseOnly("vm.verifier", "vm.classfile");
    }

    @Test
    void theGateKnowsNoRuntime() {
        mayUseOnly("vm.gate");
    }

    @Test
    void theVmKnowsNeitherItsCompilerNorItsCallers() {
        mayUseOnly("vm", "gc");
    }

    @Test
    void toolsUseOnlyTheApi() {
        mayUseOnly("cli", "api", "benchmarks");
        mayUseOnly("benchmarks", "api");
    }

    @Test
    void guestCodeKnowsNothingOfTheHost() {
        mayUseOnly("benchmarks.guest");
    }

    @Test
    void aPlainRunNeedsNoToolLibrary() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.belljar.cli", "dev.belljar.cli.launch", "dev.belljar.cli.support")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "org.openjdk.jmh..", "org.apache..")
                .check(PRODUCT);
    }

    @Test
    void theCommandLineHasNoCycles() {
        slices().matching("dev.belljar.cli.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }
}
