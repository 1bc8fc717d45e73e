package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What has been committed is enough to make an archive that runs without the checkout. */
class FreshCloneIT {
    @TempDir
    Path work;

    @Test
    void makesAnArchiveThatRunsElsewhere() throws IOException {
        Path checkout = Path.of("").toAbsolutePath().getParent();
        assumeTrue(Files.exists(checkout.resolve(".git")), "the sources are not a Git checkout");
        run("git", "clone", "--quiet", checkout.toString(), "clone");
        run(
                System.getProperty("maven.home") + "/bin/mvn",
                "--batch-mode",
                "--quiet",
                "--offline",
                "--file=clone",
                "-Dmaven.repo.local=" + System.getProperty("maven.repo.local"),
                "-Dquick",
                "-Dmaven.test.skip",
                "package");
        Path archive = Path.of(System.getProperty("belljar.archive")).getFileName();
        run("tar", "-xzf", "clone/cli/target/quick/" + archive);
        run("rm", "-rf", "clone");

        Path root = work.resolve(archive.toString().replace(".tar.gz", ""));
        assertThat(run(root + "/bin/belljar", "-Xshare:off", root + "/examples/Queens.java", "8"))
                .contains("92 solutions");
    }

    private String run(String program, String... arguments) {
        return Run.of(Installation.command(Path.of(program), work, arguments)).succeeded();
    }
}
