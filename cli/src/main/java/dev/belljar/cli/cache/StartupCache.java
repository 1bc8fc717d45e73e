package dev.belljar.cli.cache;

import dev.belljar.api.Belljar;
import dev.belljar.benchmarks.Suite;
import dev.belljar.benchmarks.guest.Training;
import dev.belljar.cli.support.Child;
import dev.belljar.cli.support.HostJvm;
import dev.belljar.cli.support.Scratch;
import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The cache of one Belljar build on one JDK build, beside those of others. The start script chooses its name, since it
 * must find it before any JVM runs. It is recorded from a fixed training program, so nothing of a user's guest is in it.
 */
public record StartupCache(Path archive) {
    private static final int ARCHIVES_KEPT = 4;
    private static final Duration LONGEST_BUILD = Duration.ofMinutes(10);
    /** The script's key, with the endings of an archive, its boot image, its seal, the script's marker and a draft. */
    private static final Pattern OWN_FILE = Pattern.compile("[0-9a-f]{16}\\.(aot|image|seal|started|\\d+\\.draft.*)");

    public static StartupCache ofThisRun() {
        String archive = System.getProperty("belljar.cache");
        if (archive == null) {
            throw new UserError(
                    "there is no cache directory: start through the belljar script, with HOME or XDG_CACHE_HOME set");
        }
        return new StartupCache(Path.of(archive));
    }

    public Path directory() {
        return archive.resolve("..").normalize();
    }

    /** Newest first. */
    public List<Path> archives() throws IOException {
        return ownFiles().stream().filter(StartupCache::isArchive).toList();
    }

    /** Others see the old archive or the whole new one, however many build at once. */
    public void build() throws IOException, InterruptedException {
        if (!Files.isWritable(directory())) {
            throw new UserError("cannot write to the cache directory " + directory());
        }
        Path draft = withEnding(archive, ProcessHandle.current().pid() + ".draft");
        try (Scratch scratch = new Scratch()) {
            Path image = withEnding(archive, "image");
            Belljar.builder().ownProcess().writeBootImage(draft);
            Files.move(draft, image, StandardCopyOption.ATOMIC_MOVE);
            List<String> flags = new ArrayList<>(HostJvm.flags());
            flags.removeIf(flag -> flag.startsWith("-XX:AOT"));
            flags.add("-D" + HostJvm.BOOT_IMAGE + "=" + image);
            flags.add("-XX:AOTCacheOutput=" + draft);
            // While it records, the host fills every native allocation with zeros, the whole guest heap included.
            List<String> training = List.of("-Xmx32m", "-cp", Suite.location().toString(), Training.class.getName());
            Child child = Child.run(HostJvm.join(HostJvm.belljar(flags), training), scratch, false, LONGEST_BUILD);
            if (child.status() != 0 || !Files.exists(draft)) {
                throw new UserError("the training run for the cache failed: " + child.trouble());
            }
            try (FileChannel written = FileChannel.open(draft)) {
                written.force(true);
            }
            Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
            Files.writeString(withEnding(archive, "seal"), "");
            prune();
            Files.deleteIfExists(withEnding(archive, "started"));
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    public void clear() throws IOException {
        for (Path file : ownFiles()) {
            Files.deleteIfExists(file);
        }
    }

    /** Drops the oldest archives, and whatever a killed or failed build has left. */
    private void prune() throws IOException {
        for (Path old : archives().stream().skip(ARCHIVES_KEPT).toList()) {
            Files.deleteIfExists(old);
            Files.deleteIfExists(withEnding(old, "seal"));
            Files.deleteIfExists(withEnding(old, "image"));
        }
        long abandoned = Instant.now().minus(LONGEST_BUILD).toEpochMilli();
        for (Path file : ownFiles()) {
            String name = file.getFileName().toString();
            boolean inUse = name.matches(".*\\.(aot|image|seal)") && Files.exists(withEnding(file, "aot"));
            if (!inUse && modified(file) < abandoned) {
                Files.deleteIfExists(file);
            }
        }
    }

    private List<Path> ownFiles() throws IOException {
        if (!Files.isDirectory(directory())) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory())) {
            return files.filter(file ->
                            OWN_FILE.matcher(file.getFileName().toString()).matches())
                    .sorted(Comparator.comparingLong(StartupCache::modified).reversed())
                    .toList();
        }
    }

    private static Path withEnding(Path file, String ending) {
        return file.resolveSibling(file.getFileName().toString().replaceFirst("\\..*", "." + ending));
    }

    private static boolean isArchive(Path file) {
        return file.toString().endsWith(".aot");
    }

    /** Zero for a file that another process has just deleted. */
    private static long modified(Path file) {
        return file.toFile().lastModified();
    }
}
