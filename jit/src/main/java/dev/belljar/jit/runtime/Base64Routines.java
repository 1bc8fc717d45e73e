package dev.belljar.jit.runtime;

import static dev.belljar.jit.runtime.BulkOperations.lacks;
import static dev.belljar.jit.runtime.HostLibrary.MAX_STEPS;
import static dev.belljar.jit.runtime.HostLibrary.write;
import static dev.belljar.jit.runtime.TextOperations.REFUSED;
import static dev.belljar.vm.heap.GuestArrays.toHostBytes;

import java.util.Base64;

/** Whole groups of Base64. Each answers as {@link TextOperations} does. */
public final class Base64Routines {
    /** Shorter input is not worth the copies. */
    private static final int MIN_BYTES = 96;

    private static final int PIECE_GROUPS = 1024;

    private Base64Routines() {}

    public static long encode(long in, int from, int end, long out, int outFrom, boolean forUrls) {
        int groups = (end - from) / 3;
        if (end - from < MIN_BYTES
                || (end - from) % 3 != 0
                || groups > MAX_STEPS
                || lacks(in, from, end - from)
                || lacks(out, outFrom, 4 * groups)
                || in == out) {
            return REFUSED;
        }
        Base64.Encoder encoder = forUrls ? Base64.getUrlEncoder() : Base64.getEncoder();
        for (int done = 0, piece; done < groups; done += piece) {
            piece = Math.min(groups - done, PIECE_GROUPS);
            write(encoder.encode(toHostBytes(in, from + 3 * done, 3 * piece)), out, outFrom + 4L * done, 4L * piece);
        }
        return 0;
    }

    /** Returns how many bytes it made. It stops before a piece with anything but digits, as the library allows. */
    public static long decode(long in, int from, int end, long out, int outFrom, boolean forUrls, boolean hasLines) {
        // The last group may be padded, and is left to the guest.
        int groups = Math.min((end - from) / 4 - 1, MAX_STEPS);
        if (hasLines
                || end - from < MIN_BYTES
                || lacks(in, from, end - from)
                || lacks(out, outFrom, 3 * groups)
                || in == out) {
            return REFUSED;
        }
        Base64.Decoder decoder = forUrls ? Base64.getUrlDecoder() : Base64.getDecoder();
        int done = 0;
        try {
            for (int piece; done < groups; done += piece) {
                piece = Math.min(groups - done, PIECE_GROUPS);
                byte[] decoded = decoder.decode(toHostBytes(in, from + 4 * done, 4 * piece));
                if (decoded.length != 3 * piece) {
                    break;
                }
                write(decoded, out, outFrom + 3L * done, decoded.length);
            }
        } catch (IllegalArgumentException malformed) {
            // The guest's code finds the place, and throws.
        }
        return done == 0 ? REFUSED : 3L * done;
    }
}
