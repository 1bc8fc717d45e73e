package dev.belljar.gc;

import static dev.belljar.gc.CollectionKind.FULL;
import static dev.belljar.gc.CollectionKind.YOUNG;
import static dev.belljar.gc.RawMemory.UNSAFE;
import static dev.belljar.gc.TestGuest.MB;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mutates a heap and a graph of host objects alike, at random, and compares them after every collection. */
class HeapModelTest {
    private static final int ROOTS = 64;
    private static final int STEPS = 100_000;
    private static final int FLAGS = 0xFF & ~ObjectLayout.OLD;

    /** The model of one object. Each word that is not a reference holds {@code stamp}. */
    private static final class Model {
        long address;
        long sizeBytes;
        int header;
        long stamp;
        int[] offsets;
        Model[] children;
    }

    private record Shape(int id, int sizeBytes, int[] offsets) {}

    private final Model[] roots = new Model[ROOTS];
    private final List<Shape> shapes = new ArrayList<>();
    private Random random;
    private TestGuest guest;

    @AfterEach
    void close() {
        guest.close();
    }

    @ParameterizedTest
    @CsvSource({"1, 64, 0", "2, 64, 0", "3, 12, 0", "4, 12, 0", "5, 64, 262144", "6, 12, 65536"})
    void heapMatchesModel(long seed, long maxMegabytes, long stressBytes) {
        random = new Random(seed);
        guest = new TestGuest(maxMegabytes * MB, stressBytes);
        IntStream.range(0, 40).forEach(i -> shapes.add(randomShape()));
        IntStream.range(0, ROOTS).forEach(i -> guest.roots.addLong(0));
        for (int step = 0; step < STEPS; step++) {
            long collections = guest.heap.collections();
            mutate();
            if (guest.heap.collections() != collections) {
                guest.heap.verify(guest);
                compareReachable();
            }
        }
        assertThat(guest.reports).extracting(CollectionReport::kind).contains(YOUNG, FULL);
    }

    private void mutate() {
        int choice = random.nextInt(2000);
        if (choice == 0) {
            guest.collect(FULL);
            assertThat(guest.survivors()).isEqualTo(compareReachable());
        } else if (choice < 5) {
            guest.collect(YOUNG);
        } else if (choice < 1600) {
            link(allocate());
        } else {
            link(choice < 1900 ? anyReachable() : null);
        }
    }

    private Shape randomShape() {
        int words = 1 + random.nextInt(random.nextInt(8) == 0 ? 300 : 12);
        int[] offsets = IntStream.range(1, words)
                .filter(word -> random.nextBoolean())
                .map(word -> word * 8)
                .toArray();
        return new Shape(
                guest.heap.shapes().defineInstance(words * 8, offsets, ReferenceStrength.NONE), words * 8, offsets);
    }

    private Model allocate() {
        Model model = new Model();
        int length = random.nextInt(1 << random.nextInt(random.nextInt(10) == 0 ? 14 : 6));
        int kind = random.nextInt(5);
        if (kind == 0) {
            model.address = guest.references(length);
            model.offsets =
                    IntStream.range(0, length).map(TestGuest::elementOffset).toArray();
            model.sizeBytes = TestGuest.elementOffset(length);
        } else if (kind == 1) {
            model.address = guest.bytes(9L * length);
            model.offsets = new int[0];
            model.sizeBytes = ObjectLayout.align(8 + 9L * length);
        } else {
            Shape shape = shapes.get(random.nextInt(shapes.size()));
            model.address = guest.allocate(shape.id(), shape.sizeBytes());
            model.offsets = shape.offsets();
            model.sizeBytes = shape.sizeBytes();
        }
        assertThat(model.address).isNotZero();
        model.children = new Model[model.offsets.length];
        compare(model, UNSAFE.getInt(model.address));
        model.header = UNSAFE.getInt(model.address) | random.nextInt() & FLAGS;
        UNSAFE.putInt(model.address, model.header);
        model.stamp = random.nextLong();
        for (int offset = 8; offset < model.sizeBytes; offset += 8) {
            if (Arrays.binarySearch(model.offsets, offset) < 0) {
                UNSAFE.putLong(model.address + offset, model.stamp);
            }
        }
        return model;
    }

    private Model anyReachable() {
        Model model = roots[random.nextInt(ROOTS)];
        for (int hop = random.nextInt(12); hop > 0 && model != null && model.children.length > 0; hop--) {
            Model child = model.children[random.nextInt(model.children.length)];
            model = child != null ? child : model;
        }
        return model;
    }

    private void link(Model target) {
        long address = target == null ? 0 : target.address;
        Model parent = anyReachable();
        if (parent != null && parent.children.length > 0) {
            int index = random.nextInt(parent.children.length);
            parent.children[index] = target;
            guest.store(parent.address, parent.offsets[index], address);
        }
        if (random.nextInt(parent == null ? 1 : 30) == 0) {
            int index = random.nextInt(ROOTS);
            roots[index] = target;
            guest.roots.setLong(index, address);
        }
    }

    private Set<Long> compareReachable() {
        Set<Long> seen = new HashSet<>();
        List<Model> work = new ArrayList<>(Arrays.asList(roots));
        while (!work.isEmpty()) {
            Model model = work.removeLast();
            if (model != null && seen.add(model.address)) {
                compare(model, model.header);
                work.addAll(Arrays.asList(model.children));
            }
        }
        return seen;
    }

    private void compare(Model model, int header) {
        boolean same = (UNSAFE.getInt(model.address) & ~ObjectLayout.OLD) == header
                && guest.heap.sizeOf(model.address) == model.sizeBytes;
        for (int offset = 8, slot = 0; offset < model.sizeBytes; offset += 8) {
            long expected = model.stamp;
            if (slot < model.offsets.length && model.offsets[slot] == offset) {
                Model child = model.children[slot++];
                expected = child == null ? 0 : child.address;
            }
            same &= UNSAFE.getLong(model.address + offset) == expected;
        }
        if (!same) {
            throw new AssertionError("The object at " + Long.toHexString(model.address) + " differs from its model");
        }
    }
}
