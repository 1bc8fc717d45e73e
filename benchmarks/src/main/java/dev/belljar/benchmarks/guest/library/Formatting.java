package dev.belljar.benchmarks.guest.library;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Formats and parses dates and numbers. */
public final class Formatting implements LongSupplier {
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    @Override
    public long getAsLong() {
        long checksum = 0;
        LocalDateTime time = LocalDateTime.of(2001, 1, 1, 0, 0);
        for (int i = 0; i < 2000; i++) {
            time = LocalDateTime.parse(STAMP.format(time.plusMinutes(977)), STAMP);
            String line = String.format(Locale.ROOT, "%-20s %8d %10.3f %x", time, i, i / 7.0, i);
            checksum += line.hashCode() + (long) Double.parseDouble(Double.toString(i * 1.1));
        }
        return checksum;
    }
}
