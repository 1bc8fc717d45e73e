import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A canonical path may name a missing file, but not one that could never be reached. */
public class CanonicalPaths {
    public static void main(String[] args) throws IOException {
        Path root = Files.createTempDirectory("canonical").toRealPath();
        List<Path> made = List.of(
                Files.createFile(root.resolve("file")),
                Files.createSymbolicLink(root.resolve("loop"), Path.of("loop")),
                Files.createSymbolicLink(root.resolve("dangling"), Path.of("missing")),
                Files.createSymbolicLink(root.resolve("here"), Path.of(".")),
                root);
        for (String name : List.of(
                "here/missing/./x/../y",
                "file/below",
                "dangling",
                "missing/../here/file",
                "loop",
                "loop/below",
                "x".repeat(256),
                "missing/" + "x".repeat(256),
                "x/".repeat(3000),
                "x/../".repeat(3000))) {
            try {
                System.out.println(
                        new File(root + "/" + name).getCanonicalPath().replace(root.toString(), "ROOT"));
            } catch (IOException e) {
                System.out.println(e);
            }
        }
        for (Path path : made) {
            Files.delete(path);
        }
    }
}
