import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Downcalls and upcalls through the linker, to the C library and to foreign.c. */
public class ForeignCalls {
    static final Linker LINKER = Linker.nativeLinker();
    static final Arena ARENA = Arena.ofShared();
    static final List<Thread> CALLERS = new ArrayList<>();
    static final MethodHandle LABS = libc("labs", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG));
    static SymbolLookup library;

    public static void main(String[] args) throws Throwable {
        library = SymbolLookup.libraryLookup(
                Path.of(System.getProperty("java.library.path"), "libbelljartest.so"), ARENA);
        sort();
        options();
        through("Longs", JAVA_LONG, JAVA_LONG);
        through("Doubles", JAVA_DOUBLE, JAVA_DOUBLE);
        through("LongDouble", JAVA_LONG, JAVA_DOUBLE);
        through("DoubleLong", JAVA_DOUBLE, JAVA_LONG);
        through("Large", JAVA_LONG, JAVA_LONG, JAVA_LONG);
        through("Floats", JAVA_FLOAT, JAVA_FLOAT);
        spill();
        LINKER.downcallHandle(library.findOrThrow("twiceOnThread"), FunctionDescriptor.ofVoid(ADDRESS))
                .invokeExact(upcall("noteCaller", FunctionDescriptor.ofVoid()));
        System.out.println((CALLERS.get(0) == CALLERS.get(1)) + " "
                + CALLERS.get(0).isDaemon() + " " + CALLERS.get(0).isAlive());
        long sum = 0;
        for (int i = 0; i < 100_000; i++) {
            sum += (long) LABS.invokeExact((long) -i);
        }
        System.out.println(sum + " " + library.find("absent") + " "
                + LINKER.defaultLookup().find("absent"));
        try {
            SymbolLookup.libraryLookup("libabsent.so", ARENA);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        ARENA.close();
    }

    static MethodHandle libc(String name, FunctionDescriptor descriptor, Linker.Option... options) {
        return LINKER.downcallHandle(LINKER.defaultLookup().findOrThrow(name), descriptor, options);
    }

    static MemorySegment upcall(String name, FunctionDescriptor descriptor) throws ReflectiveOperationException {
        return LINKER.upcallStub(
                MethodHandles.lookup().findStatic(ForeignCalls.class, name, descriptor.toMethodType()),
                descriptor,
                ARENA);
    }

    static int compare(MemorySegment a, MemorySegment b) {
        return Integer.compare(a.get(JAVA_INT, 0), b.get(JAVA_INT, 0));
    }

    static void sort() throws Throwable {
        MemoryLayout element = ADDRESS.withTargetLayout(JAVA_INT);
        MemorySegment comparator = upcall("compare", FunctionDescriptor.of(JAVA_INT, element, element));
        MemorySegment numbers = ARENA.allocateFrom(JAVA_INT, 5, -3, 9, 0, 7, -8);
        System.gc();
        libc("qsort", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS))
                .invokeExact(numbers, 6L, 4L, comparator);
        System.out.println(Arrays.toString(numbers.toArray(JAVA_INT)));
    }

    static void options() throws Throwable {
        MemorySegment text = ARENA.allocate(64);
        libc(
                        "sprintf",
                        FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_DOUBLE, JAVA_INT),
                        Linker.Option.firstVariadicArg(2))
                .invoke(text, ARENA.allocateFrom("%.2f %d"), 2.5, -7);
        System.out.println(text.getString(0) + " "
                + libc("pow", FunctionDescriptor.of(JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE))
                        .invoke(2.0, 10.0));
        MemorySegment state = ARENA.allocate(Linker.Option.captureStateLayout());
        Object status = libc(
                        "close", FunctionDescriptor.of(JAVA_INT, JAVA_INT), Linker.Option.captureCallState("errno"))
                .invoke(state, -1);
        System.out.println(status + " " + state.get(JAVA_INT, 0));
        byte[] heap = {1, 2, 3, 4, 5};
        libc("memset", FunctionDescriptor.ofVoid(ADDRESS, JAVA_INT, JAVA_LONG), Linker.Option.critical(true))
                .invoke(MemorySegment.ofArray(heap).asSlice(1), 9, 3L);
        System.out.println(Arrays.toString(heap));
    }

    static MemorySegment same(MemorySegment structure) {
        return ARENA.allocate(structure.byteSize(), 8).copyFrom(structure);
    }

    static void through(String type, ValueLayout... members) throws Throwable {
        MemoryLayout layout = MemoryLayout.structLayout(members);
        MemorySegment value = ARENA.allocate(layout);
        for (int i = 0; i < members.length; i++) {
            members[i].varHandle().set(value, i * members[i].byteSize(), 10 * (i + 1));
        }
        MemorySegment result = (MemorySegment) LINKER.downcallHandle(
                        library.findOrThrow("through" + type), FunctionDescriptor.of(layout, ADDRESS, layout))
                .invoke(ARENA, upcall("same", FunctionDescriptor.of(layout, layout)), value);
        for (int i = 0; i < members.length; i++) {
            System.out.print(members[i].varHandle().get(result, i * members[i].byteSize()) + " ");
        }
        System.out.println(type);
    }

    static float show(byte b, short s, boolean z, long j, long k, long l, char c, float f, int i) {
        System.out.println(List.of(b, s, z, j, k, l, (int) c, f, i));
        return f * 2;
    }

    static void spill() throws Throwable {
        MemorySegment show = upcall(
                "show",
                FunctionDescriptor.of(
                        JAVA_FLOAT,
                        JAVA_BYTE,
                        JAVA_SHORT,
                        JAVA_BOOLEAN,
                        JAVA_LONG,
                        JAVA_LONG,
                        JAVA_LONG,
                        JAVA_CHAR,
                        JAVA_FLOAT,
                        JAVA_INT));
        System.out.println(LINKER.downcallHandle(
                        library.findOrThrow("spill"),
                        FunctionDescriptor.of(
                                JAVA_FLOAT,
                                ADDRESS,
                                JAVA_LONG,
                                JAVA_LONG,
                                JAVA_LONG,
                                JAVA_LONG,
                                JAVA_LONG,
                                JAVA_BYTE,
                                JAVA_FLOAT))
                .invoke(show, 1L, 2L, 3L, 4L, 5L, (byte) -6, 7.5f));
    }

    static void noteCaller() {
        CALLERS.add(Thread.currentThread());
    }
}
