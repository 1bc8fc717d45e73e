package dev.belljar.vm.verifier;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.objectweb.asm.ClassReader;

/** Damages one class file in ways that are likely to reach a rule, rather than to break the file's framing. */
final class Mutator {
    private static final byte[] TEXT_BYTES =
            "/;[.<>()LVIJ$-0\0\u0080\u00c0\u00e0".getBytes(StandardCharsets.ISO_8859_1);

    private final byte[] original;
    private final ClassReader pool;

    /** The start and length of each method's instructions, and of each whole Code attribute. */
    private final List<int[]> instructions = new ArrayList<>();

    private final List<int[]> bodies = new ArrayList<>();

    Mutator(byte[] original) {
        this.original = original;
        this.pool = new ClassReader(original);
        int at = pool.header + 8 + 2 * pool.readUnsignedShort(pool.header + 6);
        skipMembers(skipMembers(at));
    }

    private int skipMembers(int start) {
        int at = start + 2;
        for (int members = pool.readUnsignedShort(start); members > 0; members--) {
            at += 8;
            for (int attributes = pool.readUnsignedShort(at - 2); attributes > 0; attributes--) {
                int length = pool.readInt(at + 2);
                if (pool.readUTF8(at, new char[pool.getMaxStringLength()]).equals("Code")) {
                    bodies.add(new int[] {at + 6, length});
                    instructions.add(new int[] {at + 14, pool.readInt(at + 10)});
                }
                at += 6 + length;
            }
        }
        return at;
    }

    byte[] mutate(Random random) {
        byte[] bytes = original.clone();
        damage(bytes, random);
        while (random.nextInt(4) == 0) {
            byte[] before = bytes.clone();
            damage(bytes, random);
            // In version 50, the fault that HotSpot meets first decides on failover, and its order of methods varies.
            bytes = bytes[7] == 50 ? before : bytes;
        }
        return random.nextInt(200) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length + 9)) : bytes;
    }

    private void damage(byte[] bytes, Random random) {
        int entry = pool.getItem(1 + random.nextInt(pool.getItemCount() - 1));
        int afterPool = random.nextInt(pool.header, bytes.length - 1);
        int inCode = bodies.isEmpty() ? afterPool : within(instructions, random);
        switch (random.nextInt(14)) {
            case 0 -> bytes[7] = (byte) random.nextInt(44, 71);
            case 1 -> bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            case 2 -> bytes[afterPool] ^= (byte) (1 << random.nextInt(8));
            case 3 -> bytes[afterPool] += (byte) random.nextInt(-2, 3);
            case 4 -> retarget(bytes, afterPool, random);
            case 5 -> damageConstant(bytes, entry, random);
            case 6 -> retarget(bytes, Math.min(entry + 2 * random.nextInt(2), bytes.length - 2), random);
            case 7 -> bytes[inCode] = (byte) random.nextInt(203);
            case 8 -> bytes[inCode] += (byte) random.nextInt(-4, 5);
            case 9 -> bytes[inCode] = bodies.isEmpty() ? 0 : original[within(instructions, random)];
            case 10 -> retarget(bytes, inCode, random);
            case 11 -> Arrays.fill(bytes, inCode, Math.min(inCode + random.nextInt(1, 4), bytes.length), (byte) 0);
            case 12 -> bytes[bodies.isEmpty() ? afterPool : within(bodies, random)] += (byte) random.nextInt(-3, 4);
            default -> bytes[bodies.isEmpty() ? afterPool : within(bodies, random)] = (byte) random.nextInt(9);
        }
    }

    private static int within(List<int[]> ranges, Random random) {
        int[] range = ranges.get(random.nextInt(ranges.size()));
        return range[0] + random.nextInt(range[1]);
    }

    /** Takes two bytes for a pool index, and points them at another entry, of the same kind if one turns up. */
    private void retarget(byte[] bytes, int at, Random random) {
        int tag = tagOf(pool.readUnsignedShort(at));
        int index = random.nextInt(pool.getItemCount() + 1);
        for (int tries = 0; tries < 20 && tagOf(index) != tag; tries++) {
            index = random.nextInt(pool.getItemCount() + 1);
        }
        ByteBuffer.wrap(bytes).putShort(at, (short) index);
    }

    private int tagOf(int index) {
        return index < pool.getItemCount() && pool.getItem(index) > 0 ? original[pool.getItem(index) - 1] : 0;
    }

    private void damageConstant(byte[] bytes, int entry, Random random) {
        if (entry == 0) {
            return;
        }
        if (original[entry - 1] != 1) {
            bytes[entry - random.nextInt(2)] = (byte) random.nextInt(21);
        } else if (pool.readUnsignedShort(entry) > 0) {
            int length = pool.readUnsignedShort(entry);
            int position = random.nextBoolean() ? random.nextInt(length) : random.nextInt(2) * (length - 1);
            bytes[entry + 2 + position] = TEXT_BYTES[random.nextInt(TEXT_BYTES.length)];
        }
    }
}
