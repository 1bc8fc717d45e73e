package dev.belljar.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.belljar.benchmarks.guest.WorkloadDriver;
import java.io.File;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SuiteTest {
    static Stream<String> workloads() {
        return Stream.of(Suite.values())
                .flatMap(suite -> suite.workloads().stream().map(suite::classOf));
    }

    private static boolean canRunC() {
        return OS.LINUX.isCurrentOs()
                && Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(folder -> new File(folder, "cc").canExecute());
    }

    @ParameterizedTest
    @MethodSource("workloads")
    void everyOperationOfEveryInstanceGivesTheSameChecksum(String className) throws ReflectiveOperationException {
        assumeTrue(!className.contains(".jni.") || canRunC(), "the jni suite needs a C compiler named cc, on Linux");
        ClassLoader loader = getClass().getClassLoader();
        assertThat(new WorkloadDriver(className, loader).run(2))
                .isNotZero()
                .isEqualTo(new WorkloadDriver(className, loader).run(0));
    }
}
