package dev.belljar.benchmarks.guest.kernels;

import java.util.Random;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stresses the regular expression engine, a deep tree of small virtual calls. */
public final class LogScan implements LongSupplier {
    private static final Pattern REQUEST = Pattern.compile("(GET|POST) /(\\w+)/(\\d+) (2\\d\\d|404) (\\d+)ms");

    private final String log;

    public LogScan() {
        Random random = new Random(7);
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < 2000; line++) {
            text.append(random.nextBoolean() ? "GET /orders/" : "POST /users/").append(random.nextInt(100_000));
            text.append(random.nextInt(5) == 0 ? " 500 " : " 200 ")
                    .append(random.nextInt(900))
                    .append("ms\n");
        }
        log = text.toString();
    }

    @Override
    public long getAsLong() {
        long checksum = 0;
        Matcher request = REQUEST.matcher(log);
        while (request.find()) {
            checksum = checksum * 31 + request.group(2).length() + Integer.parseInt(request.group(5));
        }
        return checksum;
    }
}
