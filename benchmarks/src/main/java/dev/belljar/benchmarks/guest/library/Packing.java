package dev.belljar.benchmarks.guest.library;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Takes text through UTF-8, gzip and Base64, and back. */
public final class Packing implements LongSupplier {
    private final String text;

    public Packing() {
        StringBuilder lines = new StringBuilder();
        Random random = new Random(5);
        while (lines.length() < 60_000) {
            lines.append("order ")
                    .append(random.nextInt(500))
                    .append(random.nextBoolean() ? " caf\u00e9\n" : " \u20ac\n");
        }
        text = lines.toString();
    }

    @Override
    public long getAsLong() {
        try {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(packed)) {
                out.write(text.getBytes(StandardCharsets.UTF_8));
            }
            String encoded = Base64.getEncoder().encodeToString(packed.toByteArray());
            try (InputStream in = new GZIPInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(encoded)))) {
                return new String(in.readAllBytes(), StandardCharsets.UTF_8).hashCode();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
