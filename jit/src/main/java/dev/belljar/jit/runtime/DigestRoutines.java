package dev.belljar.jit.runtime;

import static dev.belljar.jit.runtime.BulkOperations.lacks;
import static dev.belljar.jit.runtime.HostLibrary.attach;
import static dev.belljar.jit.runtime.HostLibrary.blank;
import static dev.belljar.jit.runtime.HostLibrary.read;
import static dev.belljar.jit.runtime.HostLibrary.routine;
import static dev.belljar.jit.runtime.HostLibrary.type;
import static dev.belljar.jit.runtime.HostLibrary.write;
import static dev.belljar.jit.runtime.TextOperations.REFUSED;

import java.lang.invoke.MethodHandle;

/** One block of a message digest. Each answers as {@link TextOperations} does. */
public final class DigestRoutines {
    private static final String PACKAGE = "sun.security.provider.";
    private static final MethodHandle COMPRESS =
            routine(type(PACKAGE + "DigestBase"), "implCompress", byte[].class, int.class);
    private static final ThreadLocal<DigestRoutines> SHA_1 = perThread("SHA", "SHA", 5, Integer.BYTES);
    private static final ThreadLocal<DigestRoutines> SHA_256 = perThread("SHA2$SHA256", "SHA2", 8, Integer.BYTES);
    private static final ThreadLocal<DigestRoutines> SHA_512 = perThread("SHA5$SHA512", "SHA5", 8, Long.BYTES);
    private static final int WORDS_PER_BLOCK = 16;

    private final Object digest;
    private final Object stateCopy;
    private final int stateWords;
    private final long stateBytes;
    private final byte[] block;

    private DigestRoutines(String type, String declarer, int stateWords, int wordBytes) {
        digest = blank(type(PACKAGE + type));
        stateCopy = attach(
                digest,
                type(PACKAGE + declarer),
                "state",
                wordBytes == Long.BYTES ? new long[stateWords] : new int[stateWords]);
        this.stateWords = stateWords;
        stateBytes = (long) stateWords * wordBytes;
        block = new byte[WORDS_PER_BLOCK * wordBytes];
    }

    private static ThreadLocal<DigestRoutines> perThread(String type, String declarer, int stateWords, int wordBytes) {
        return ThreadLocal.withInitial(() -> new DigestRoutines(type, declarer, stateWords, wordBytes));
    }

    public static long sha1(long state, long bytes, int from) throws Throwable {
        return SHA_1.get().compress(state, bytes, from);
    }

    public static long sha256(long state, long bytes, int from) throws Throwable {
        return SHA_256.get().compress(state, bytes, from);
    }

    public static long sha512(long state, long bytes, int from) throws Throwable {
        return SHA_512.get().compress(state, bytes, from);
    }

    private long compress(long state, long bytes, int from) throws Throwable {
        if (lacks(state, 0, stateWords) || lacks(bytes, from, block.length)) {
            return REFUSED;
        }
        read(state, 0, stateCopy, stateBytes);
        COMPRESS.invokeExact(digest, read(bytes, from, block, block.length), 0);
        write(stateCopy, state, 0, stateBytes);
        return 0;
    }
}
