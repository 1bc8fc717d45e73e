import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** Checksums in pieces, dictionaries, changed levels and corrupt input. */
public class ZipCodecs {
    public static void main(String[] args) throws Exception {
        byte[] data = new byte[70_000];
        Random random = new Random(1);
        for (int i = 0; i < data.length; i++) {
            data[i] = (byte) (i < 10_000 ? 0xFF : random.nextInt(7));
        }
        ByteBuffer direct = ByteBuffer.allocateDirect(data.length).put(data);
        for (Checksum checksum : List.of(new CRC32(), new Adler32())) {
            for (int length : new int[] {0, 1, 3, 5553, 69_999}) {
                checksum.update(data, 1, length);
                checksum.update(-length);
                checksum.update(direct.slice(1, length));
                System.out.print(checksum.getValue() + " ");
            }
            System.out.println();
        }
        byte[] dictionary = {1, 2, 3, 4, 5, 6};
        ByteBuffer packed = ByteBuffer.allocateDirect(data.length);
        try (Deflater deflater = new Deflater(1)) {
            deflater.setDictionary(dictionary);
            deflater.setInput(data, 0, 30_000);
            deflater.deflate(packed, Deflater.SYNC_FLUSH);
            deflater.setLevel(9);
            deflater.setStrategy(Deflater.FILTERED);
            deflater.setInput(direct.slice(30_000, 40_000));
            deflater.finish();
            byte[] piece = new byte[100];
            while (!deflater.finished()) {
                packed.put(piece, 0, deflater.deflate(piece));
            }
            System.out.println(deflater.getBytesRead() + " " + deflater.getBytesWritten() + " " + deflater.getAdler()
                    + " " + packed.flip().hashCode());
        }
        try (Inflater inflater = new Inflater()) {
            byte[] unpacked = new byte[data.length];
            inflater.setInput(packed);
            System.out.println(
                    inflater.inflate(unpacked) + " " + inflater.needsDictionary() + " " + inflater.getAdler());
            try {
                inflater.setDictionary(new byte[3]);
            } catch (IllegalArgumentException e) {
                System.out.println(e);
            }
            inflater.setDictionary(dictionary);
            System.out.println(
                    inflater.inflate(unpacked) + " " + inflater.finished() + " " + Arrays.equals(unpacked, data));
            inflater.reset();
            inflater.setInput(new byte[] {0x78, 1, 7, 0, 0});
            try {
                inflater.inflate(unpacked);
            } catch (DataFormatException e) {
                System.out.println(e + " " + inflater.getBytesRead() + " " + inflater.getRemaining());
            }
        }
        try {
            new Deflater(42).end();
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}
