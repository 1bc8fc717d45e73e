import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Vectors, transfers, locks and mappings. */
public class FileChannels {
    static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes());
    }

    public static void main(String[] args) throws Exception {
        Path path = Path.of("data");
        try (FileChannel channel = FileChannel.open(path, CREATE, READ, WRITE)) {
            System.out.println(channel.write(new ByteBuffer[] {bytes("abc"), bytes(""), bytes("defgh")}) + " "
                    + channel.write(bytes("XY"), 10) + " " + channel.position());
            ByteBuffer[] parts = {ByteBuffer.allocate(2), ByteBuffer.allocateDirect(20)};
            System.out.println(channel.position(1).read(parts) + " " + parts[1].get(0) + " " + channel.read(parts) + " "
                    + channel.read(parts[1], 99));
            try (FileChannel log = FileChannel.open(Path.of("log"), CREATE, APPEND)) {
                System.out.println(channel.transferTo(0, 3, log) + " " + channel.transferTo(4, 2, log) + " "
                        + channel.transferTo(50, 2, log) + " " + log.position());
            }
            try (FileChannel log = FileChannel.open(Path.of("log"))) {
                System.out.println(channel.transferFrom(log, 7, 100) + " " + Files.readString(path));
            }
            MappedByteBuffer shared = channel.map(MapMode.READ_WRITE, 5000, 9000);
            shared.put(8999, (byte) 7);
            shared.force();
            MappedByteBuffer copy = channel.map(MapMode.PRIVATE, 0, 14000).load();
            copy.put(0, (byte) '!');
            System.out.println(channel.size() + " " + copy.get(13999) + " " + copy.isLoaded() + " "
                    + (char) Files.readAllBytes(path)[0]);
            try (Arena arena = Arena.ofConfined()) {
                System.out.println(channel.map(MapMode.READ_ONLY, 1, 2, arena).get(ValueLayout.JAVA_BYTE, 1));
            }
            try (FileLock lock = channel.lock(0, 10, false);
                    FileChannel other = FileChannel.open(path, WRITE)) {
                System.out.println(
                        lock.isValid() + " " + other.tryLock(10, 1, false).size());
                other.tryLock();
            } catch (OverlappingFileLockException e) {
                System.out.println(e);
            }
            channel.lock().release();
            System.out.println(channel.truncate(4).size() + " " + channel.position());
        }
        try (FileChannel gone = FileChannel.open(Path.of("gone"), CREATE, READ, WRITE, DELETE_ON_CLOSE)) {
            System.out.println(gone.write(bytes("still here")) + " " + gone.size() + " "
                    + gone.lock().isValid() + " " + Files.exists(Path.of("gone")));
        }
        try (FileChannel directory = FileChannel.open(Path.of(""))) {
            directory.force(true);
        }
        try (AsynchronousFileChannel async = AsynchronousFileChannel.open(path)) {
            System.out.println(async.read(ByteBuffer.allocate(9), 1).get());
        }
        try (FileChannel channel = FileChannel.open(path)) {
            Thread.currentThread().interrupt();
            channel.size();
        } catch (ClosedByInterruptException e) {
            System.out.println(e + " " + Thread.interrupted());
        }
    }
}
