package dev.belljar.cli.measure;

import dev.belljar.benchmarks.Contender;
import dev.belljar.cli.report.Measurement;
import java.io.IOException;
import java.util.List;

/** A source of benchmarks that JMH can run. */
public interface Benchmarks {
    List<String> all() throws IOException, InterruptedException;

    /** The benchmarks that the user's words stand for; no words choose the default ones. */
    List<String> select(List<String> words) throws IOException, InterruptedException;

    /** What a selected benchmark is called in reports. */
    default String label(String benchmark) {
        return benchmark;
    }

    /** One measurement for each combination of the benchmark's parameters, or one that says why it failed. */
    List<Measurement> measure(String benchmark, Contender engine, Schedule schedule, Progress progress)
            throws IOException, InterruptedException;
}
