package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SignalsIT {
    private static final int TERMINATED = 128 + 15;

    @TempDir
    Path work;

    @Test
    @Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void dumpsThreadsAndThenRunsTheHooks() throws IOException, InterruptedException {
        Tools.compile(work, "Spin", """
                synchronized void main() {
                    Runtime.getRuntime().addShutdownHook(new Thread(() -> IO.println("hook")));
                    IO.println("ready");
                    while (true) {}
                }""");
        Process process =
                Installation.belljar(work, "Spin").redirectErrorStream(true).start();
        try (BufferedReader output = process.inputReader()) {
            assertThat(output.readLine()).isEqualTo("ready");
            send("USR1", process);
            assertThat(output.readLine()).startsWith("Full thread dump");
            assertThat(output.lines()
                            .takeWhile(line -> !line.contains("Reference Handler"))
                            .toList()
                            .toString())
                    .contains("\"main\"", "RUNNABLE", "at Spin.main(Spin.java:", "- locked", "(a Spin)");
            send("TERM", process);
            assertThat(output.lines().toList()).endsWith("hook");
            assertThat(process.waitFor()).isEqualTo(TERMINATED);
        } finally {
            process.destroyForcibly();
        }
    }

    private static void send(String signal, Process process) {
        Run.of(new ProcessBuilder("bash", "-c", "kill -" + signal + " " + process.pid()))
                .succeeded();
    }
}
