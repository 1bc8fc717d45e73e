import java.io.FileOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A named pipe blocks where a file does not: in opening, and in reading until it is closed. */
public class NamedPipes {
    public static void main(String[] args) throws Exception {
        new ProcessBuilder("mkfifo", "pipe").start().waitFor();
        FutureTask<OutputStream> opening = new FutureTask<>(() -> new FileOutputStream("pipe"));
        new Thread(opening).start();
        FileChannel reader = FileChannel.open(Path.of("pipe"));
        try (OutputStream writer = opening.get()) {
            writer.write(new byte[5]);
            System.out.println(Channels.newInputStream(reader).available() + " " + reader.read(ByteBuffer.allocate(9)));
            FutureTask<Integer> reading = new FutureTask<>(() -> reader.read(ByteBuffer.allocate(1)));
            new Thread(reading).start();
            Thread.sleep(50);
            reader.close();
            System.out.println(reading.get());
        } catch (ExecutionException e) {
            System.out.println(e.getCause() instanceof ClosedChannelException);
        }
        var account = new com.sun.security.auth.module.UnixSystem();
        System.out.println(account.getUid() == (int) Files.getAttribute(Path.of("pipe"), "unix:uid"));
    }
}
