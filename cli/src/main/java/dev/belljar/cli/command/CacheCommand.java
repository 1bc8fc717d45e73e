package dev.belljar.cli.command;

import dev.belljar.cli.cache.StartupCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "cache",
        description = "Show the start-up caches, which hold Belljar's own classes ready for the host JVM.")
final class CacheCommand implements Callable<Integer> {
    private static final double BYTES_PER_MEGABYTE = 1e6;

    @Override
    public Integer call() throws IOException {
        StartupCache cache = StartupCache.ofThisRun();
        System.out.println("Directory: " + cache.directory());
        List<Path> archives = cache.archives();
        for (Path archive : archives) {
            System.out.printf(
                    Locale.ROOT,
                    "%s  %.1f MB%s%n",
                    archive.getFileName(),
                    Files.size(archive) / BYTES_PER_MEGABYTE,
                    archive.equals(cache.archive()) ? "  in use" : "");
        }
        if (!archives.contains(cache.archive())) {
            System.out.println("This Belljar has no cache yet. The next run builds one.");
        }
        return 0;
    }

    @Command(name = "build", description = "Build the cache now, in place of any that exists.")
    void build() throws IOException, InterruptedException {
        StartupCache.ofThisRun().build();
    }

    @Command(name = "clear", description = "Delete all caches.")
    void clear() throws IOException {
        StartupCache.ofThisRun().clear();
    }
}
