package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartupCacheIT {
    @TempDir
    Path work;

    private Run belljar(String... arguments) {
        ProcessBuilder command = Installation.belljar(work, arguments);
        command.environment().put("XDG_CACHE_HOME", work.toString());
        return Run.of(command);
    }

    private void runsCleanly() {
        assertThat(belljar("Hello")).isEqualTo(new Run(0, "hello\n", ""));
    }

    private List<Path> cacheFiles() throws IOException {
        try (Stream<Path> files = Files.list(work.resolve("belljar"))) {
            return files.sorted().toList();
        }
    }

    /** Returns the archive, which must be the only one. */
    private Path awaitBuild() throws IOException, InterruptedException {
        Instant giveUp = Instant.now().plus(Duration.ofMinutes(4));
        while (cacheFiles().stream().anyMatch(file -> file.toString().endsWith(".started"))
                && Instant.now().isBefore(giveUp)) {
            Thread.sleep(100);
        }
        assertThat(cacheFiles())
                .map(file -> file.toString().replaceFirst(".*\\.", ""))
                .containsExactly("aot", "image", "seal");
        return cacheFiles().getFirst();
    }

    @Test
    void firstRunsTogetherBuildOneCacheWhichIsReplacedWhenDamaged() throws IOException, InterruptedException {
        Tools.compile(work, "Hello", "void main() { IO.println(\"hello\"); }");
        Path leftByAFailedBuild = Files.createDirectory(work.resolve("belljar")).resolve("0123456789abcdef.image");
        Files.setLastModifiedTime(Files.createFile(leftByAFailedBuild), FileTime.fromMillis(0));
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            Stream.generate(() -> CompletableFuture.runAsync(this::runsCleanly, threads))
                    .limit(8)
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        Path archive = awaitBuild();
        assertThat(belljar("cache").succeeded()).contains("in use");
        runsCleanly();

        assertThat(archive.toFile().setWritable(true)).isTrue();
        try (RandomAccessFile file = new RandomAccessFile(archive.toFile(), "rw")) {
            file.seek(file.length() / 4);
            file.write(new byte[1 << 20]);
            file.setLength(file.length() / 2);
        }
        long damagedSize = Files.size(archive);
        runsCleanly();
        assertThat(Files.size(awaitBuild())).isGreaterThan(damagedSize);

        Path bystander = Files.createFile(work.resolve("belljar/notes.txt"));
        belljar("cache", "clear").succeeded();
        assertThat(cacheFiles()).containsExactly(bystander);
    }

    @Test
    void runsWithoutACacheDirectory() throws IOException {
        Tools.compile(work, "Hello", "void main() { IO.println(\"hello\"); }");
        assertThat(belljar("-Xshare:off", "Hello").succeeded()).isEqualTo("hello\n");
        assertThat(work.resolve("belljar")).doesNotExist();

        Files.createFile(work.resolve("belljar"));
        runsCleanly();
    }
}
