import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Streams, random access and {@code File}, with their failures. */
public class ClassicFiles {
    interface Step {
        Object run() throws Exception;
    }

    static void show(String label, Step step) {
        try {
            System.out.println(label + ": " + step.run());
        } catch (Exception e) {
            System.out.println(label + ": " + e);
        }
    }

    public static void main(String[] args) throws Exception {
        File dir = new File("classic");
        File file = new File(dir, "a");
        show("mkdir", () -> List.of(dir.mkdir(), dir.mkdir(), new File("no/such").mkdir()));
        show("create", () -> List.of(file.createNewFile(), file.createNewFile(), dir.createNewFile()));
        show("create in missing", () -> new File("no/such").createNewFile());
        show("open missing", () -> new FileInputStream("classic/none"));
        show("open empty name", () -> new FileInputStream(""));
        show("open directory", () -> new FileInputStream(dir));
        show("write directory", () -> new FileOutputStream(dir));
        show("through a file", () -> new FileOutputStream("classic/a/b"));
        show("long name", () -> new FileOutputStream("x".repeat(300)));
        try (FileOutputStream out = new FileOutputStream(file)) {
            out.write("0123456789".getBytes());
            out.getFD().sync();
            show("bad range", () -> {
                out.write(new byte[2], 1, 2);
                return null;
            });
        }
        try (FileOutputStream out = new FileOutputStream(file, true)) {
            out.write(0xFF);
            show("append position", () -> out.getChannel().position());
        }
        FileInputStream in = new FileInputStream(file);
        show(
                "read",
                () -> List.of(
                        in.available(), in.read(), in.skip(8), in.read(), in.read(), in.read(), in.read(new byte[0])));
        show("skip", () -> List.of(in.skip(100), in.available(), in.skip(-105), in.readAllBytes().length));
        show("skip before start", () -> in.skip(-500));
        show("write to input", () -> {
            new FileOutputStream(in.getFD()).write(1);
            return null;
        });
        in.close();
        show("closed", in::read);
        try (RandomAccessFile random = new RandomAccessFile(file, "rwd")) {
            random.setLength(100);
            random.seek(200);
            show("beyond", () -> List.of(random.length(), random.read(), random.getFilePointer()));
            random.writeInt(7);
            random.setLength(3);
            show("shortened", () -> List.of(random.length(), random.getFilePointer()));
        }
        try (RandomAccessFile random = new RandomAccessFile(file, "r")) {
            show("resize read-only", () -> {
                random.setLength(1);
                return null;
            });
            show("write read-only", () -> {
                random.write(1);
                return null;
            });
        }
        show(
                "times",
                () -> List.of(file.setLastModified(1_234_567), file.lastModified(), new File("none").lastModified()));
        show(
                "modes",
                () -> List.of(
                        file.canExecute(), file.setExecutable(true, false), file.canExecute(), file.setReadOnly()));
        show("mode", () -> new TreeSet<>(Files.getPosixFilePermissions(file.toPath())));
        show(
                "space",
                () -> List.of(
                        dir.getTotalSpace() > 0,
                        dir.getFreeSpace() >= dir.getUsableSpace(),
                        new File("none").getTotalSpace()));
        Files.createSymbolicLink(Path.of("classic/up"), Path.of(".."));
        String here = new File("").getCanonicalPath();
        show(
                "canonical",
                () -> new File("classic/up/classic/./none/../x")
                        .getCanonicalPath()
                        .substring(here.length()));
        show("rename", () -> List.of(file.renameTo(new File(dir, "b")), file.renameTo(new File(dir, "c"))));
        show("list", () -> new TreeSet<>(List.of(dir.list())) + " " + Arrays.toString(new File(dir, "b").list()));
        show(
                "delete",
                () -> List.of(
                        dir.delete(),
                        new File(dir, "up").delete(),
                        new File(dir, "b").delete(),
                        dir.delete(),
                        dir.exists()));
        show("device", () -> {
            try (InputStream zero = new FileInputStream("/dev/zero")) {
                return zero.readNBytes(5).length;
            }
        });
        show("console", () -> System.console() + " " + System.inheritedChannel());
        show(
                "platform",
                () -> Stream.of(
                                "os.name",
                                "os.arch",
                                "user.language",
                                "user.country",
                                "user.home",
                                "native.encoding",
                                "stdout.encoding")
                        .map(System::getProperty)
                        .toList());
        show("zone", () -> TimeZone.getDefault().getID());
        System.setProperty("java.util.prefs.userRoot", "prefs");
        java.util.prefs.Preferences node =
                java.util.prefs.Preferences.userRoot().node("test");
        node.putInt("answer", 42);
        node.sync();
        show(
                "preferences",
                () -> node.getInt("answer", 0) + " " + new File("prefs/.java/.userPrefs/test/prefs.xml").isFile());
    }
}
