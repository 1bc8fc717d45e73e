package dev.belljar.cli.report;

import com.google.gson.GsonBuilder;
import dev.belljar.benchmarks.Contender;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** All that one command measured. Its JSON form is this record. */
public record Report(int formatVersion, String command, String time, Machine machine, List<Measurement> results) {
    static final int FORMAT_VERSION = 1;

    public static Report of(String command, List<Measurement> results) throws IOException {
        return new Report(FORMAT_VERSION, command, Instant.now().toString(), Machine.current(), results);
    }

    public String toJson() {
        return new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(this) + "\n";
    }

    /** A line for each failure, and for each benchmark whose engines disagree. */
    public List<String> problems() {
        List<String> problems = new ArrayList<>();
        for (Measurement each : results) {
            if (each.failure() != null) {
                problems.add(each.benchmark() + " failed on " + each.engine() + ": " + each.failure());
            } else if (!agrees(each)) {
                problems.add("%s gave %s on %s, but %s on %s"
                        .formatted(
                                each.benchmark(),
                                each.result(),
                                each.engine(),
                                judge(each).result(),
                                judge(each).engine()));
            }
        }
        return problems;
    }

    List<String> notes() {
        return results.stream()
                .filter(each -> each.note() != null)
                .map(each -> each.engine() + ": " + each.note())
                .toList();
    }

    List<String> benchmarks() {
        return results.stream().map(Measurement::benchmark).distinct().toList();
    }

    List<String> engines() {
        return results.stream().map(Measurement::engine).distinct().toList();
    }

    /** The engine that times are divided by: the host, or else the last one. */
    String reference() {
        return engines().contains(Contender.HOST.label())
                ? Contender.HOST.label()
                : engines().getLast();
    }

    Optional<Measurement> find(String benchmark, String engine) {
        return results.stream()
                .filter(each ->
                        each.benchmark().equals(benchmark) && each.engine().equals(engine))
                .findFirst();
    }

    /** The time that an operation takes, over the time that it takes on another engine. */
    Optional<Double> timeRatio(Measurement measurement, String otherEngine) {
        return find(measurement.benchmark(), otherEngine)
                .map(Measurement::throughput)
                .flatMap(other ->
                        Optional.ofNullable(measurement.throughput()).map(own -> other.perSecond() / own.perSecond()));
    }

    /** The geometric mean of the time ratios, over the benchmarks that ran on both engines. */
    Optional<Double> meanTimeRatio(String engine, String otherEngine) {
        return results.stream()
                .filter(each -> each.engine().equals(engine))
                .flatMap(each -> timeRatio(each, otherEngine).stream())
                .mapToDouble(Math::log)
                .average()
                .stream()
                .mapToObj(Math::exp)
                .findFirst();
    }

    boolean agrees(Measurement measurement) {
        return Objects.equals(measurement.result(), judge(measurement).result());
    }

    /** The measurement whose result the others must match: the reference engine's, if it has one. */
    private Measurement judge(Measurement measurement) {
        return Stream.concat(Stream.of(reference()), engines().stream())
                .flatMap(engine -> find(measurement.benchmark(), engine).stream())
                .filter(each -> each.result() != null)
                .findFirst()
                .orElse(measurement);
    }
}
