package dev.belljar.jit.runtime;

import static dev.belljar.jit.runtime.BulkOperations.lacks;
import static dev.belljar.jit.runtime.BulkOperations.length;
import static dev.belljar.jit.runtime.HostLibrary.MAX_STEPS;
import static dev.belljar.jit.runtime.HostLibrary.U;
import static dev.belljar.jit.runtime.HostLibrary.attach;
import static dev.belljar.jit.runtime.HostLibrary.blank;
import static dev.belljar.jit.runtime.HostLibrary.ints;
import static dev.belljar.jit.runtime.HostLibrary.read;
import static dev.belljar.jit.runtime.HostLibrary.routine;
import static dev.belljar.jit.runtime.HostLibrary.type;
import static dev.belljar.jit.runtime.HostLibrary.write;
import static dev.belljar.jit.runtime.TextOperations.REFUSED;

import java.lang.invoke.MethodHandle;

/** AES in its chained and counter modes, GCM's hash, and ChaCha20. Each answers as {@link TextOperations} does. */
public final class CipherRoutines {
    private static final String PACKAGE = "com.sun.crypto.provider.";
    private static final int BLOCK = 16;
    private static final int CHACHA_COUNTER_WORD = 12;

    /** A piece of this size stays in the first-level cache between its copies. */
    private static final int PIECE_BYTES = 4096;

    private static final Class<?> AES = type(PACKAGE + "AESCrypt");
    private static final Class<?> MODE = type(PACKAGE + "FeedbackCipher");
    private static final Class<?> CHAINED = type(PACKAGE + "CipherBlockChaining");
    private static final Class<?> COUNTED = type(PACKAGE + "CounterMode");
    private static final Class<?> HASH = type(PACKAGE + "GHASH");
    private static final long ROUND_KEYS = U.objectFieldOffset(AES, "K");
    private static final long LAST_ROUND_KEY = U.objectFieldOffset(AES, "limit");
    private static final long HAS_12_ROUNDS = U.objectFieldOffset(AES, "ROUNDS_12");
    private static final long HAS_14_ROUNDS = U.objectFieldOffset(AES, "ROUNDS_14");
    private static final long USED = U.objectFieldOffset(COUNTED, "used");
    private static final MethodHandle ENCRYPT =
            routine(MODE, "encrypt", byte[].class, int.class, int.class, byte[].class, int.class);
    private static final MethodHandle DECRYPT =
            routine(MODE, "decrypt", byte[].class, int.class, int.class, byte[].class, int.class);
    private static final MethodHandle UPDATE_HASH = routine(HASH, "update", byte[].class, int.class, int.class);
    private static final MethodHandle CHACHA =
            routine(type(PACKAGE + "ChaCha20Cipher"), "chaCha20Block", int[].class, long.class, byte[].class);
    private static final ThreadLocal<CipherRoutines> PER_THREAD = ThreadLocal.withInitial(CipherRoutines::new);

    private final Object aes = blank(AES);
    private final Object chainedMode = newMode(CHAINED);
    private final Object countedMode = newMode(COUNTED);
    private final Object hash = blank(HASH);
    private final byte[] chainCopy = attach(chainedMode, CHAINED, "r", new byte[BLOCK]);
    private final byte[] counterCopy = attach(countedMode, COUNTED, "counter", new byte[BLOCK]);
    private final byte[] keyStreamCopy = attach(countedMode, COUNTED, "encryptedCounter", new byte[BLOCK]);
    private final long[] hashState = attach(hash, HASH, "state", new long[2]);
    private final long[] hashKey = attach(hash, HASH, "subkeyHtbl", new long[18]);
    private final int[] chaChaState = new int[16];
    private final byte[] chaChaStream = new byte[1024];
    private final byte[] source = new byte[PIECE_BYTES];
    private final byte[] target = new byte[PIECE_BYTES];

    private CipherRoutines() {
        attach(chainedMode, CHAINED, "k", new byte[BLOCK]);
    }

    private Object newMode(Class<?> type) {
        Object mode = blank(type);
        attach(mode, MODE, "embeddedCipher", aes);
        U.putInt(mode, U.objectFieldOffset(MODE, "blockSize"), BLOCK);
        U.putInt(mode, U.objectFieldOffset(type, "chunkSize"), PIECE_BYTES);
        return mode;
    }

    public static long chained(
            boolean encrypts, long keys, long chain, long in, int inFrom, int count, long out, int outFrom)
            throws Throwable {
        if (isUnfit(keys, in, inFrom, count, out, outFrom) || lacks(chain, 0, BLOCK) || count % BLOCK != 0) {
            return REFUSED;
        }
        CipherRoutines own = PER_THREAD.get();
        read(chain, 0, own.chainCopy, BLOCK);
        own.setKeys(keys);
        own.crypt(own.chainedMode, encrypts, in, inFrom, count, out, outFrom);
        write(own.chainCopy, chain, 0, BLOCK);
        return 0;
    }

    /** Returns how much of the last block of the key stream is used up. */
    public static long counted(
            long keys, long counter, long keyStream, int used, long in, int inFrom, int count, long out, int outFrom)
            throws Throwable {
        if (isUnfit(keys, in, inFrom, count, out, outFrom)
                || lacks(counter, 0, BLOCK)
                || lacks(keyStream, 0, BLOCK)
                || used < 0
                || used > BLOCK) {
            return REFUSED;
        }
        CipherRoutines own = PER_THREAD.get();
        read(counter, 0, own.counterCopy, BLOCK);
        read(keyStream, 0, own.keyStreamCopy, BLOCK);
        U.putInt(own.countedMode, USED, used);
        own.setKeys(keys);
        own.crypt(own.countedMode, true, in, inFrom, count, out, outFrom);
        write(own.counterCopy, counter, 0, BLOCK);
        write(own.keyStreamCopy, keyStream, 0, BLOCK);
        return U.getInt(own.countedMode, USED);
    }

    private static boolean isUnfit(long keys, long in, int inFrom, int count, long out, int outFrom) {
        boolean overtakes = in == out && inFrom < outFrom && outFrom - inFrom < count;
        int rounds = keys == 0 || length(keys) % 4 != 0 ? 0 : roundsOf(keys);
        return (rounds != 10 && rounds != 12 && rounds != 14)
                || lacks(in, inFrom, count)
                || lacks(out, outFrom, count)
                || overtakes;
    }

    private static int roundsOf(long keys) {
        return length(keys) / 4 - 1;
    }

    private void setKeys(long keys) {
        int rounds = roundsOf(keys);
        U.putReference(aes, ROUND_KEYS, ints(keys, length(keys)));
        U.putInt(aes, LAST_ROUND_KEY, 4 * rounds);
        U.putBoolean(aes, HAS_12_ROUNDS, rounds >= 12);
        U.putBoolean(aes, HAS_14_ROUNDS, rounds == 14);
    }

    private void crypt(Object mode, boolean encrypts, long in, int inFrom, int count, long out, int outFrom)
            throws Throwable {
        for (int done = 0, piece; done < count; done += piece) {
            piece = Math.min(count - done, PIECE_BYTES);
            read(in, inFrom + done, source, piece);
            int made = encrypts
                    ? (int) ENCRYPT.invokeExact(mode, source, 0, piece, target, 0)
                    : (int) DECRYPT.invokeExact(mode, source, 0, piece, target, 0);
            write(target, out, outFrom + done, made);
        }
    }

    /** The key array has room for powers of the key, which the host works out once and keeps there. */
    public static long hash(long bytes, int from, int blocks, long state, long key) throws Throwable {
        CipherRoutines own = PER_THREAD.get();
        int count = blocks * BLOCK;
        if (blocks < 0
                || blocks > MAX_STEPS / BLOCK
                || lacks(bytes, from, count)
                || lacks(state, 0, own.hashState.length)
                || lacks(key, 0, own.hashKey.length)) {
            return REFUSED;
        }
        long keyBytes = (long) own.hashKey.length * Long.BYTES;
        read(state, 0, own.hashState, BLOCK);
        read(key, 0, own.hashKey, keyBytes);
        for (int done = 0; done < count; ) {
            int piece = Math.min(count - done, PIECE_BYTES);
            done += (int) UPDATE_HASH.invokeExact(own.hash, read(bytes, from + done, own.source, piece), 0, piece);
        }
        write(own.hashState, state, 0, BLOCK);
        write(own.hashKey, key, 0, keyBytes);
        return 0;
    }

    /** Returns how many bytes of key stream it made. */
    public static long chaCha20(long state, long keyStream) throws Throwable {
        CipherRoutines own = PER_THREAD.get();
        int[] stateCopy = own.chaChaState;
        if (lacks(state, 0, stateCopy.length) || lacks(keyStream, 0, own.chaChaStream.length)) {
            return REFUSED;
        }
        read(state, 0, stateCopy, (long) stateCopy.length * Integer.BYTES);
        int count = (int) CHACHA.invokeExact(stateCopy, (long) stateCopy[CHACHA_COUNTER_WORD], own.chaChaStream);
        write(own.chaChaStream, keyStream, 0, count);
        return count;
    }
}
