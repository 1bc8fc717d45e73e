package dev.belljar.benchmarks.guest.library;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;

/** Digests of one large message, and a chain of small ones. */
public final class Digests implements LongSupplier {
    private final byte[] message = new byte[256 << 10];

    public Digests() {
        new Random(3).nextBytes(message);
    }

    @Override
    public long getAsLong() {
        try {
            long checksum = 0;
            for (String algorithm : List.of("MD5", "SHA-1", "SHA-256", "SHA-512")) {
                MessageDigest digest = MessageDigest.getInstance(algorithm);
                byte[] hash = digest.digest(message);
                for (int i = 0; i < 2000; i++) {
                    hash = digest.digest(hash);
                }
                checksum = checksum * 31 + Arrays.hashCode(hash);
            }
            return checksum;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
