package dev.belljar.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
    private static Measurement measured(String benchmark, String engine, double rate, String result) {
        return Measurement.ofBenchmark(
                benchmark,
                engine,
                new Throughput(rate, rate / 20),
                null,
                result,
                List.of(new Measurement.Point(1, rate)));
    }

    private static Report report(Measurement... results) throws IOException {
        return Report.of("bench", List.of(results));
    }

    @Test
    void meansAreGeometricAndSkipFailures() throws IOException {
        Report report = report(
                measured("A", "jit", 50, "1"), measured("A", "host", 100, "1"),
                measured("B", "jit", 10, "2"), measured("B", "host", 80, "3"),
                Measurement.failed("C", "jit", "boom"), measured("C", "host", 1, "4"));
        assertThat(new Summary(report).table().toText(false)).containsPattern("Geometric mean +jit +4.00?x");
        assertThat(report.problems()).containsExactly("B gave 2 on jit, but 3 on host", "C failed on jit: boom");
    }

    @Test
    void namesStayText() throws IOException {
        String name = "=<script>\"a\"|%s\033[2J";
        Report report = report(
                measured(name, name, 1, "1"), measured(name, "host", 2, "1"), Measurement.failed("b", name, name));
        assertThat(HtmlPage.render(report)).doesNotContain("<script").contains("=&lt;script&gt;&quot;a&quot;|%s");
        assertThat(CsvExport.render(report)).contains("\"'=<script>\"\"a\"\"").doesNotContain("\"=");
        assertThat(new Summary(report).toMarkdown()).contains("=\\<script\\>\"a\"\\|");
        assertThat(new Summary(report).table().toText(false)).doesNotContain("\033");
    }

    @ParameterizedTest
    @CsvSource({
        "jit, 80, SLOWER, true",
        "jit, 95, within noise, false",
        "jit, 130, faster, false",
        "host, 80, SLOWER, false"
    })
    void onlyAFallBeyondTheNoiseIsARegression(
            String engine, double rate, String verdict, boolean regressed, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("base.json"),
                report(measured("A", engine, 100, "1")).toJson());
        Baseline.Comparison comparison =
                new Baseline(file.toString()).compare(report(measured("A", engine, rate, "1")));
        assertThat(comparison.table().rows().getFirst()).endsWith(verdict);
        assertThat(comparison.regressed()).isEqualTo(regressed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[1]",
                "{\"formatVersion\": 1}",
                "{\"formatVersion\": 1, \"results\": [{}]}",
                "{\"formatVersion\": 9, \"results\": []}"
            })
    void refusesWhatIsNoBaseline(String content, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("base.json"), content);
        assertThatThrownBy(() -> new Baseline(file.toString())).isInstanceOf(UserError.class);
    }
}
