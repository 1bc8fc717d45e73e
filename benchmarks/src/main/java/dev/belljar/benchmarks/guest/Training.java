package dev.belljar.benchmarks.guest;

import dev.belljar.benchmarks.guest.kernels.JsonRoundTrip;
import dev.belljar.benchmarks.guest.kernels.Streams;
import dev.belljar.benchmarks.guest.kernels.WordCount;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;

/** Does what most programs do early on, so that the start-up cache made from this run covers those parts of the VM. */
public final class Training {
    private static final int ROUNDS = 3;

    private record Result(String workload, long checksum) {}

    private Training() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Thread worker = new Thread(Training::compute);
        worker.start();
        worker.join();
        System.out.println(Files.readAllLines(Path.of(System.getProperty("java.home"), "release"))
                        .size() + " lines");
        try {
            Class.forName("no.such.Class");
        } catch (ClassNotFoundException expected) {
            expected.printStackTrace(System.out);
        }
    }

    private static void compute() {
        System.out.println(InstructionTour.run());
        for (LongSupplier workload : List.of(new WordCount(), new Streams(), new JsonRoundTrip())) {
            for (int round = 0; round < ROUNDS; round++) {
                System.out.printf(
                        "%d %s%n", round, new Result(workload.getClass().getSimpleName(), workload.getAsLong()));
            }
        }
    }
}
