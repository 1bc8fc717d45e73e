// modes: comp
import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Routines of the class library that compiled code does its own way, at odd sizes and offsets. */
public class LibraryRoutines {
    static final Random RANDOM = new Random(1);

    static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    static int size(int round) {
        return RANDOM.nextInt(round % 10 == 0 ? 20_000 : 300);
    }

    static long numbers(int round) {
        BigInteger x = new BigInteger(1 + RANDOM.nextInt(3000), RANDOM);
        BigInteger y = new BigInteger(1 + RANDOM.nextInt(700), RANDOM);
        return x.multiply(y).hashCode()
                + x.multiply(x).hashCode()
                + x.modPow(BigInteger.valueOf(round), y.setBit(0)).hashCode();
    }

    static long digest(String algorithm, int round) throws Exception {
        byte[] message = bytes(size(round));
        int split = RANDOM.nextInt(message.length + 1);
        MessageDigest digest = MessageDigest.getInstance(algorithm);
        digest.update(message, 0, split);
        digest.update(message, split, message.length - split);
        return Arrays.hashCode(digest.digest());
    }

    static long cipher(String name, int round) throws Exception {
        String family = name.split("[/-]")[0];
        var key = new SecretKeySpec(
                bytes(family.equals("AES") ? 16 + 8 * (round % 3) : family.equals("DESede") ? 24 : 32), family);
        byte[] iv = bytes(family.equals("AES") ? 16 : family.equals("DESede") ? 8 : 12);
        if (round % 2 == 0) {
            Arrays.fill(iv, 4, iv.length, (byte) -1);
        }
        var parameters = name.contains("GCM") ? new GCMParameterSpec(128, iv) : new IvParameterSpec(iv);
        int length = size(round);
        byte[] message = bytes(length);
        byte[] sealed = new byte[length + 40];
        int split = RANDOM.nextInt(length + 1);
        Cipher cipher = Cipher.getInstance(name);
        cipher.init(Cipher.ENCRYPT_MODE, key, parameters);
        int made = cipher.update(message, 0, split, sealed, 3);
        made += cipher.doFinal(message, split, length - split, sealed, 3 + made);
        long hash = Arrays.hashCode(sealed);
        cipher = Cipher.getInstance(name);
        cipher.init(Cipher.DECRYPT_MODE, key, parameters);
        int opened = cipher.doFinal(sealed, 3, made, sealed, round % 7);
        return hash + Arrays.hashCode(Arrays.copyOfRange(sealed, round % 7, round % 7 + opened));
    }

    static long base64(int round) {
        byte[] text = List.of(Base64.getEncoder(), Base64.getUrlEncoder(), Base64.getMimeEncoder())
                .get(round % 3)
                .encode(bytes(size(round)));
        if (round % 4 == 0 && text.length > 0) {
            text[RANDOM.nextInt(text.length)] = (byte) (round % 8 == 0 ? '=' : '*');
        }
        try {
            var decoder = List.of(Base64.getDecoder(), Base64.getUrlDecoder(), Base64.getMimeDecoder())
                    .get(round % 3);
            return Arrays.hashCode(text) + Arrays.hashCode(decoder.decode(text));
        } catch (IllegalArgumentException e) {
            return e.getMessage().hashCode();
        }
    }

    static long sorts(int round) {
        int length = 4 + size(round) / 4;
        int[] ints = RANDOM.ints(length).toArray();
        long[] longs = RANDOM.longs(length).toArray();
        double[] doubles = RANDOM.doubles(length, -1, 1).toArray();
        doubles[1] = -0.0;
        doubles[2] = Double.NaN;
        doubles[3] = 0.0;
        float[] floats = new float[length];
        for (int i = 0; i < length; i++) {
            floats[i] = (float) doubles[i];
        }
        Arrays.sort(ints, round % 3, length - 1);
        Arrays.sort(longs, 1, length);
        Arrays.sort(doubles, round % 3, length);
        Arrays.sort(floats);
        return Arrays.hashCode(ints) + Arrays.hashCode(longs) + Arrays.hashCode(doubles) + Arrays.hashCode(floats);
    }

    static long searches(int round) {
        String text = new BigInteger(size(round), RANDOM).toString(2 + round % 3) + "\u00e9";
        String wanted = Integer.toString(RANDOM.nextInt(1 << (1 + round % 14)), 2 + round % 3)
                + (round % 5 == 0 ? "\u00e9" : "");
        return text.indexOf(wanted) + 31L * text.indexOf(wanted, round) + text.indexOf(wanted, 0, text.length() / 2);
    }

    static long narrowingCopies(int round) {
        Object[] mixed = {"a", null, "b", round % 4 == 0 ? (Object) round : "c", "d"};
        String[] strings = new String[6];
        try {
            System.arraycopy(mixed, 0, strings, round % 2, mixed.length);
            return Arrays.hashCode(strings);
        } catch (ArrayStoreException e) {
            return -Arrays.hashCode(strings);
        }
    }

    interface Round {
        long run(int round) throws Exception;
    }

    static void print(String name, Round work) throws Exception {
        long hash = 0;
        for (int round = 0; round < Integer.getInteger("rounds", 60); round++) {
            hash = hash * 31 + work.run(round);
        }
        System.out.println(name + " " + hash);
    }

    public static void main(String[] args) throws Exception {
        print("numbers", LibraryRoutines::numbers);
        for (String algorithm : List.of("SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512")) {
            print(algorithm, round -> digest(algorithm, round));
        }
        for (String name : List.of(
                "AES/CBC/PKCS5Padding",
                "AES/CTR/NoPadding",
                "AES/GCM/NoPadding",
                "DESede/CBC/PKCS5Padding",
                "ChaCha20-Poly1305")) {
            print(name, round -> cipher(name, round));
        }
        print("Base64", LibraryRoutines::base64);
        print("sorts", LibraryRoutines::sorts);
        print("searches", LibraryRoutines::searches);
        print("copies", LibraryRoutines::narrowingCopies);
        print("remainders", round -> Double.hashCode((round - 5) * (round % 9 == 0 ? 1e18 : 0.5) % (round % 7 - 1)));
    }
}
