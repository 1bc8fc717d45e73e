package dev.belljar.vm.image;

import java.util.Map;

/** A hash table from names to ints that is searched where it lies in the image, so opening it builds nothing. */
final class NameIndex {
    static final int ABSENT = 0;

    private final ImageInput image;
    /** Pairs of a hash and the position of a name, which its value follows. */
    private final int[] slots;

    NameIndex(ImageInput in) {
        image = in.at(0);
        slots = image.at(in.getInt()).getInts();
    }

    /** Returns the position that the constructor must find next. */
    static int write(ImageOutput out, Map<String, Integer> values) {
        int[] slots = new int[8 * Integer.highestOneBit(values.size() | 1)];
        for (Map.Entry<String, Integer> entry : values.entrySet()) {
            int slot = firstSlot(entry.getKey().hashCode(), slots);
            while (slots[slot + 1] != 0) {
                slot = nextSlot(slot, slots);
            }
            slots[slot] = entry.getKey().hashCode();
            slots[slot + 1] = out.position();
            out.putString(entry.getKey()).putInt(entry.getValue());
        }
        int position = out.position();
        out.putInts(slots);
        return position;
    }

    int find(String name) {
        int hash = name.hashCode();
        for (int slot = firstSlot(hash, slots); slots[slot + 1] != 0; slot = nextSlot(slot, slots)) {
            if (slots[slot] == hash) {
                ImageInput entry = image.at(slots[slot + 1]);
                if (entry.getString().equals(name)) {
                    return entry.getInt();
                }
            }
        }
        return ABSENT;
    }

    private static int firstSlot(int hash, int[] slots) {
        return (hash * 0x9E37_79B9 >>> 8) & (slots.length - 2);
    }

    private static int nextSlot(int slot, int[] slots) {
        return (slot + 2) & (slots.length - 2);
    }
}
