package dev.belljar.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.benchmarks.guest.WorkloadDriver;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SuiteTest {
    static Stream<String> workloads() {
        return Stream.of(Suite.values())
                .flatMap(suite -> suite.workloads().stream().map(suite::classOf));
    }

    @ParameterizedTest
    @MethodSource("workloads")
    void everyOperationOfEveryInstanceGivesTheSameChecksum(String className) throws ReflectiveOperationException {
        ClassLoader loader = getClass().getClassLoader();
        assertThat(new WorkloadDriver(className, loader).run(2))
                .isNotZero()
                .isEqualTo(new WorkloadDriver(className, loader).run(0));
    }
}
