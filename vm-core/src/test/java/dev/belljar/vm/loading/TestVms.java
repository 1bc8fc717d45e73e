package dev.belljar.vm.loading;

import dev.belljar.api.Belljar;
import dev.belljar.api.Engine;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;

/** Starts VMs for the tests of this module, which has no compiler. */
public final class TestVms {
    private TestVms() {}

    public static Belljar on(Path classPath) {
        return Belljar.builder()
                .engine(Engine.INTERPRETED)
                .maxHeapBytes(32 << 20)
                .classPath(List.of(classPath))
                .allowAllAccess()
                .build();
    }

    /** A VM that can run the classes of the tests themselves. */
    public static Belljar onTestClasses() throws URISyntaxException {
        return on(Path.of(TestVms.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI()));
    }
}
