package dev.belljar.gc;

import static dev.belljar.gc.PageSpace.PAGE_BYTES;
import static dev.belljar.gc.RawMemory.UNSAFE;
import static dev.belljar.gc.TestGuest.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the heap must not take for granted in the process around it. */
class UnusualHostTest {
    @Test
    void aHeapStartsEmptyInMemoryThatMallocHasUsedBefore() throws Exception {
        // These make glibc do at once what it otherwise does when the process has freed enough.
        Map<String, String> recycling =
                Map.of("MALLOC_ARENA_MAX", "1", "MALLOC_MMAP_MAX_", "0", "MALLOC_TRIM_THRESHOLD_", "100000000000");

        assertThat(outputOf(AfterFreeing.class, recycling)).isEqualTo("0\n1\n");
    }

    static final class AfterFreeing {
        private AfterFreeing() {}

        static void main() {
            long used = UNSAFE.allocateMemory(1024 * MB);
            // This is where the marks, the cards and the first pages come to lie.
            UNSAFE.setMemory(used + ShapeTable.TABLE_BYTES, 48 * MB, (byte) 1);
            UNSAFE.freeMemory(used);
            try (TestGuest guest = new TestGuest(16 * MB)) {
                long array = guest.root(guest.bytes(8 * MB));
                assertThat(array - used).as("recycled").isBetween(0L, ShapeTable.TABLE_BYTES + 40 * MB);
                IO.println(UNSAFE.getLong(array + 4 * MB));
                guest.collect(CollectionKind.YOUNG);
                IO.println(guest.survivors().size());
            }
        }
    }

    @Test
    void collectsWhenTheSystemHasNoThreadToGive() throws Exception {
        assertThat(outputOf(WithoutThreads.class, Map.of())).isEqualTo("200001\n");
    }

    static final class WithoutThreads {
        private WithoutThreads() {}

        static void main() throws IOException, InterruptedException {
            try (TestGuest guest = new TestGuest(64 * MB)) {
                int count = 200_000;
                long all = guest.root(guest.references(count));
                for (int i = 0; i < count; i++) {
                    guest.store(all, TestGuest.elementOffset(i), guest.node());
                }
                leaveNoRoomForAStack();
                // Enough of them to call for the page advisor too.
                for (int i = 0; i < 30; i++) {
                    guest.collect(CollectionKind.FULL);
                }
                IO.println(guest.survivors().size());
            }
        }

        /** A limit on the number of threads would not bind root. */
        private static void leaveNoRoomForAStack() throws IOException, InterruptedException {
            long pages =
                    Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ", 2)[0]);
            long limit = pages * UNSAFE.pageSize() + 512 * MB;
            new ProcessBuilder("prlimit", "--pid=" + ProcessHandle.current().pid(), "--as=" + limit)
                    .start()
                    .waitFor();
            assertThatThrownBy(new Thread()::start).isInstanceOf(OutOfMemoryError.class);
        }
    }

    @Test
    void givesBackOnlyWholePagesOfTheSystem() {
        int systemPageBytes = 16 * PAGE_BYTES;
        try (Reservation memory = Reservation.forHeapOf(MB)) {
            PageSpace pages = new PageSpace(memory);
            Block straddling = pages.take(3, 50, SizeClasses.LARGE);
            Block small = pages.take(64, 5, SizeClasses.LARGE);
            UNSAFE.setMemory(pages.start, 70 * PAGE_BYTES, (byte) 1);
            pages.free(straddling);
            pages.free(small);
            for (boolean more = true; more; ) {
                more = pages.release(MB, systemPageBytes);
            }

            for (long page = 0; page < 70; page++) {
                assertThat(UNSAFE.getByte(pages.start + page * PAGE_BYTES) == 0)
                        .as("page %d was given back", page)
                        .isEqualTo(page >= 16 && page < 48);
            }
            assertThat(pages.residentBytes()).isEqualTo(23L * PAGE_BYTES);
        }
    }

    private static String outputOf(Class<?> program, Map<String, String> environment)
            throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "-XX:ActiveProcessorCount=2",
                "-Xss1g",
                "-Xlog:disable",
                "-cp",
                System.getProperty("java.class.path"),
                program.getName());
        command.environment().putAll(environment);
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        String errors = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(errors).isZero();
        return output;
    }
}
