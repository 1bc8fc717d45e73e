package dev.belljar.vm.heap;

import jdk.internal.misc.Unsafe;

/** Raw memory by absolute address. Nothing is checked. */
public final class Memory {
    public static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** Whether the processor by itself keeps loads in order, and stores too. */
    public static final boolean KEEPS_ORDER = "amd64".equals(System.getProperty("os.arch"));

    private Memory() {}

    public static byte getByte(long address) {
        return UNSAFE.getByte(null, address);
    }

    public static void putByte(long address, byte value) {
        UNSAFE.putByte(null, address, value);
    }

    public static short getShort(long address) {
        return UNSAFE.getShort(null, address);
    }

    public static void putShort(long address, short value) {
        UNSAFE.putShort(null, address, value);
    }

    public static char getChar(long address) {
        return UNSAFE.getChar(null, address);
    }

    public static void putChar(long address, char value) {
        UNSAFE.putChar(null, address, value);
    }

    public static int getInt(long address) {
        return UNSAFE.getInt(null, address);
    }

    public static void putInt(long address, int value) {
        UNSAFE.putInt(null, address, value);
    }

    public static long getLong(long address) {
        return UNSAFE.getLong(null, address);
    }

    public static void putLong(long address, long value) {
        UNSAFE.putLong(null, address, value);
    }

    /** Reads a value of one of the kinds {@code ZBCSIFJDL} in slot form: narrow values widened, floats as their bits. */
    public static long get(char kind, long address) {
        return switch (kind) {
            case 'Z', 'B' -> getByte(address);
            case 'C' -> getChar(address);
            case 'S' -> getShort(address);
            case 'I', 'F' -> getInt(address);
            default -> getLong(address);
        };
    }

    /** The inverse of {@link #get}. It applies no write barrier. */
    public static void put(char kind, long address, long value) {
        switch (kind) {
            case 'Z' -> putByte(address, (byte) (value & 1));
            case 'B' -> putByte(address, (byte) value);
            case 'C', 'S' -> putShort(address, (short) value);
            case 'I', 'F' -> putInt(address, (int) value);
            default -> putLong(address, value);
        }
    }

    /** The base-two logarithm of the bytes that a value of this kind takes in an object. */
    public static int sizeShift(char kind) {
        return switch (kind) {
            case 'Z', 'B' -> 0;
            case 'C', 'S' -> 1;
            case 'I', 'F' -> 2;
            default -> 3;
        };
    }

    /** The ranges may overlap. Aligned eight-byte units are copied whole, so references never tear. */
    public static void copy(long from, long to, long bytes) {
        UNSAFE.copyMemory(from, to, bytes);
    }

    public static long allocateZeroed(long bytes) {
        long address = UNSAFE.allocateMemory(bytes);
        UNSAFE.setMemory(address, bytes, (byte) 0);
        return address;
    }
}
