// Checks java.io and NIO files, a mapped file, zip and gzip in a private temporary folder.
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

public class FilesAndArchives {
    public static void main(String[] args) throws Exception {
        Path dir = Files.createTempDirectory("files");
        try {
            File text = dir.resolve("a.txt").toFile();
            try (PrintWriter w = new PrintWriter(new FileWriter(text))) {
                for (int i = 0; i < 200; i++) {
                    w.println("line " + i);
                }
            }
            try (FileOutputStream out = new FileOutputStream(text, true)) {
                out.write('!');
            }
            try (BufferedReader r = new BufferedReader(new FileReader(text))) {
                System.out.println(r.readLine() + " " + r.lines().count() + " " + text.length());
            }
            try (RandomAccessFile f = new RandomAccessFile(dir.resolve("b.bin").toFile(), "rw")) {
                f.writeLong(-2);
                f.writeUTF("middle");
                f.setLength(4096);
                MappedByteBuffer map = f.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 4096);
                map.putDouble(4000, 2.75);
                map.force();
                f.seek(4000);
                System.out.println(
                        map.getLong(0) + " " + (char) map.get(10) + " " + f.readDouble() + " " + f.getFilePointer());
            }
            Path moved = Files.move(
                    Files.copy(text.toPath(), dir.resolve("c.txt")),
                    Files.createDirectories(dir.resolve("x/y")).resolve("d.txt"));
            Files.setLastModifiedTime(moved, FileTime.fromMillis(86_400_000));
            System.out.println(Files.readAllLines(moved).get(199) + " " + Files.mismatch(moved, text.toPath()) + " "
                    + Files.getLastModifiedTime(moved));
            try {
                Files.size(dir.resolve("c.txt"));
            } catch (IOException e) {
                System.out.println(e.getClass().getName());
            }
            try {
                Files.delete(dir.resolve("x"));
            } catch (IOException e) {
                System.out.println(e.getClass().getName());
            }
            try {
                new FileInputStream(dir.toFile());
            } catch (IOException e) {
                System.out.println(e.getClass().getName());
            }
            byte[] data = Files.readAllBytes(moved);
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(dir.resolve("e.gz")))) {
                out.write(data);
            }
            try (InputStream in = new GZIPInputStream(Files.newInputStream(dir.resolve("e.gz")))) {
                System.out.println("gzip " + Arrays.equals(in.readAllBytes(), data) + " "
                        + (Files.size(dir.resolve("e.gz")) < data.length / 2));
            }
            try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(dir.resolve("f.zip")))) {
                for (int n : new int[] {0, 10, data.length}) {
                    out.putNextEntry(new ZipEntry("part/" + n));
                    out.write(data, 0, n);
                }
            }
            try (ZipFile zip = new ZipFile(dir.resolve("f.zip").toFile())) {
                for (ZipEntry e : Collections.list(zip.entries())) {
                    System.out.println(e + " " + e.getCrc() + " "
                            + Arrays.hashCode(zip.getInputStream(e).readAllBytes()));
                }
            }
            try (var all = Files.walk(dir)) {
                System.out.println(
                        all.map(p -> dir.relativize(p).toString()).sorted().toList());
            }
        } finally {
            try (var all = Files.walk(dir)) {
                for (Path p : all.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(p);
                }
            }
        }
    }
}
