package dev.belljar.benchmarks.guest.library;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts and decrypts small and large messages with AES in three modes. */
public final class Ciphers implements LongSupplier {
    private final SecretKeySpec key = new SecretKeySpec("a key of 16 byte".getBytes(StandardCharsets.US_ASCII), "AES");
    private final byte[] message = new byte[256 << 10];

    public Ciphers() {
        new Random(4).nextBytes(message);
    }

    @Override
    public long getAsLong() {
        try {
            long checksum = 0;
            for (String mode : List.of("CBC/PKCS5Padding", "CTR/NoPadding", "GCM/NoPadding")) {
                Cipher cipher = Cipher.getInstance("AES/" + mode);
                for (int round = 0; round < 100; round++) {
                    byte[] iv = ByteBuffer.allocate(16).putInt(round).array();
                    var parameters = mode.startsWith("GCM") ? new GCMParameterSpec(128, iv) : new IvParameterSpec(iv);
                    cipher.init(Cipher.ENCRYPT_MODE, key, parameters);
                    byte[] sealed = cipher.doFinal(message, 0, round == 0 ? message.length : 10 * round);
                    cipher.init(Cipher.DECRYPT_MODE, key, parameters);
                    checksum = checksum * 31 + sealed[sealed.length - 1] + cipher.doFinal(sealed)[round];
                }
            }
            return checksum;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
