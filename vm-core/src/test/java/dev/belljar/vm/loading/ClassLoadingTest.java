package dev.belljar.vm.loading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.api.Belljar;
import java.net.URISyntaxException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class ClassLoadingTest {
    private static final String SCENES = LoaderScenes.class.getName();

    private final Belljar vm;

    ClassLoadingTest() throws URISyntaxException {
        vm = TestVms.onTestClasses();
    }

    @AfterAll
    void close() {
        vm.close();
    }

    @Test
    void aConstraintBindsItsLastLoader() {
        assertThat(vm.call(SCENES, "defineOwnTokenAfterGiverUnloads").value())
                .asString()
                .startsWith("loader constraint violation");
    }

    @Test
    void aConstraintOutlivesTheClassThatMetIt() {
        assertThat(vm.call(SCENES, "defineTwoTokensAfterTheFirstUnloads").value())
                .asString()
                .startsWith("defined, loader constraint violation");
    }

    @Test
    void aRefusedDuplicateLeavesNoClassBehind() {
        vm.call(SCENES, "defineTokenRepeatedly", 2).value();
        long before = vm.statistics().classesLoaded();
        assertThat(vm.call(SCENES, "defineTokenRepeatedly", 20).value())
                .asString()
                .contains("attempted duplicate class definition");
        assertThat(vm.statistics().classesLoaded() - before).isLessThan(10);
    }
}
