import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;

/** Opening a file with leave to create it succeeds, whenever another thread deletes it. */
public class VanishingFiles {
    private static volatile boolean done;

    public static void main(String[] args) throws Exception {
        Path directory = Files.createTempDirectory("vanishing");
        File file = directory.resolve("file").toFile();
        Thread deleter = Thread.ofPlatform().start(() -> {
            while (!done) {
                file.delete();
            }
        });
        Set<String> failures = new TreeSet<>();
        for (int round = 0; round < 3000; round++) {
            try (FileOutputStream out = new FileOutputStream(file)) {
                out.write(1);
                if (!out.getChannel().tryLock().isValid() || out.getChannel().size() != 1) {
                    failures.add("unusable");
                }
            } catch (IOException e) {
                failures.add(e.getClass().getName());
            }
        }
        done = true;
        deleter.join();
        System.out.println(failures);
        file.delete();
        Files.delete(directory);
    }
}
