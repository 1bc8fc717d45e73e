package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.api.Belljar;
import dev.belljar.api.Limit;
import dev.belljar.api.Outcome;
import dev.belljar.cli.support.HostJvm;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Set {@code -Dvms=1000} for the long run. */
class ManyVmsTest {
    private static final int VMS = Integer.getInteger("vms", 60);
    private static final long MIB = 1 << 20;

    private record Usage(int threads, int descriptors, long metaspace, long resident) {
        static Usage now() throws IOException {
            System.gc();
            long metaspace = ManagementFactory.getMemoryPoolMXBeans().stream()
                    .filter(pool -> pool.getName().equals("Metaspace"))
                    .mapToLong(pool -> pool.getUsage().getUsed())
                    .sum();
            long resident = 4096
                    * Long.parseLong(
                            Files.readString(Path.of("/proc/self/statm")).split(" ", -1)[1]);
            return new Usage(
                    ManagementFactory.getThreadMXBean().getThreadCount(),
                    new File("/proc/self/fd").list().length,
                    metaspace,
                    resident);
        }
    }

    private static void openAndClose(int count) {
        for (int i = 0; i < count; i++) {
            try (Belljar vm = Guests.builder().cpuTime(Duration.ofHours(1)).build()) {
                vm.call("Hog", "litter").value();
            }
        }
    }

    @Test
    void closedVmsLeaveNothingBehind() throws IOException {
        openAndClose(VMS / 3);
        Usage before = Usage.now();
        openAndClose(VMS);
        Usage after = Usage.now();
        // The host's own heap grows in steps, while a leak shows in every round.
        for (int round = 0; round < 3 && after.resident - before.resident >= 128 * MIB; round++) {
            before = after;
            openAndClose(VMS);
            after = Usage.now();
        }
        String change = before + " to " + after;
        System.out.println(VMS + " VMs: " + change);
        // The last VM's threads may still be on their way out.
        assertThat(after.threads - before.threads).as(change).isLessThan(10);
        assertThat(after.descriptors - before.descriptors).as(change).isLessThanOrEqualTo(0);
        assertThat(after.metaspace - before.metaspace).as(change).isLessThan(4 * MIB);
        assertThat(after.resident - before.resident).as(change).isLessThan(128 * MIB);
    }

    /** Prints the resident bytes of an open VM. It runs in a new host, whose heap no other test has swollen. */
    static void main() throws IOException {
        openAndClose(5);
        List<Belljar> open = new ArrayList<>();
        long before = Usage.now().resident;
        while (open.size() < 50) {
            open.add(Guests.builder().build());
            open.getLast().call("java.lang.Integer", "sum", 1, 2).value();
        }
        System.out.print((Usage.now().resident - before) / open.size());
        open.forEach(Belljar::close);
    }

    @Test
    void anOpenVmTakesLittleMemory() {
        ProcessBuilder host = new ProcessBuilder(
                HostJvm.java(),
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                "-Xmn16m",
                "-cp",
                System.getProperty("java.class.path"),
                ManyVmsTest.class.getName());
        long each = Long.parseLong(Run.of(host).succeeded());
        System.out.println("resident KiB for each open VM: " + each / 1024);
        assertThat(each).isBetween(MIB, 15 * MIB);
    }

    private static Outcome liveOrFail(int index) {
        try (Belljar vm = Guests.builder()
                .maxHeapBytes(16 * MIB)
                .maxOutputBytes(100)
                .hostFunction("Hog.ready", _ -> null)
                .build()) {
            return switch (index % 4) {
                case 0 -> vm.call("Callee", "exit", index);
                case 1 -> vm.call("Hog", "endless", "print");
                case 2 -> vm.call("java.util.Arrays", "copyOf", new long[0], 1 << 30);
                default -> vm.call("Hog", "count", 10_000);
            };
        }
    }

    @Test
    void sixteenAtOnceDoNotDisturbEachOther() {
        List<CompletableFuture<Outcome>> outcomes = IntStream.range(0, 16)
                .mapToObj(index ->
                        CompletableFuture.supplyAsync(() -> liveOrFail(index), task -> new Thread(task).start()))
                .toList();
        for (int index = 0; index < outcomes.size(); index += 4) {
            assertThat(outcomes.get(index).join()).isEqualTo(new Outcome.Exited(index));
            assertThat(outcomes.get(index + 1).join()).isEqualTo(new Outcome.Stopped(Limit.OUTPUT));
            assertThat(Guests.thrown(outcomes.get(index + 2).join())).startsWith("java.lang.OutOfMemoryError");
            assertThat(outcomes.get(index + 3).join().value()).isEqualTo(149_985_000);
        }
    }
}
