package dev.belljar.cli.launch;

import dev.belljar.api.BelljarBuilder;
import dev.belljar.api.Limit;
import dev.belljar.cli.support.Durations;
import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the options of the sandbox and of the limits their meaning. A grant or a policy turns the sandbox on. */
final class SandboxFlags {
    /** Those that take a value. */
    static final List<String> VALUED = List.of(
            "--allow-read",
            "--allow-write",
            "--allow-net",
            "--policy",
            "--audit",
            "--max-threads",
            "--timeout",
            "--cpu-time",
            "--fuel",
            "--max-output");

    private static final List<String> PLAIN = List.of("--sandbox", "--allow-run", "--allow-env", "--allow-native");

    private final BelljarBuilder builder;
    private final Map<String, String> values = new HashMap<>();
    private boolean sandboxed;

    SandboxFlags(BelljarBuilder builder) {
        this.builder = builder;
    }

    static boolean isOne(String option) {
        return PLAIN.contains(option) || VALUED.contains(option.split("=", 2)[0]);
    }

    boolean sandboxed() {
        return sandboxed;
    }

    /** Returns whether the option is one of these. */
    boolean add(String option) {
        if (!isOne(option)) {
            return false;
        }
        String[] parts = option.split("=", 2);
        String name = parts[0];
        String value = parts.length < 2 ? "" : parts[1];
        if (value.isEmpty() && VALUED.contains(name)) {
            throw new IllegalArgumentException("it needs a value");
        }
        values.put(name, value);
        sandboxed |= name.equals("--sandbox") || name.equals("--policy") || name.startsWith("--allow-");
        apply(name, value);
        return true;
    }

    private void apply(String name, String value) {
        switch (name) {
            case "--allow-read" -> builder.allowRead(Path.of(value));
            case "--allow-write" -> builder.allowWrite(Path.of(value));
            case "--allow-net" -> builder.allowNet(value);
            case "--allow-run" -> builder.allowRun();
            case "--allow-env" -> builder.allowEnvironment();
            case "--allow-native" -> builder.allowNative();
            case "--policy" -> builder.policy(Path.of(value));
            case "--max-threads" -> builder.maxThreads((int) Math.min(count(value), Integer.MAX_VALUE));
            case "--timeout" -> builder.timeout(Durations.parse(value));
            case "--cpu-time" -> builder.cpuTime(Durations.parse(value));
            case "--fuel" -> builder.fuel(count(value));
            case "--max-output" -> builder.maxOutputBytes(Sizes.parse(value));
            default -> {}
        }
    }

    private static long count(String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + text + "' is not a whole number", e);
        }
    }

    /** Opens the audit log, so it is called once. */
    void finish() {
        if (!sandboxed) {
            builder.allowAllAccess();
        }
        String audit = values.get("--audit");
        if (audit != null) {
            try {
                builder.audit(
                        Files.newOutputStream(Path.of(audit), StandardOpenOption.CREATE, StandardOpenOption.APPEND));
            } catch (IOException e) {
                throw new UserError("write " + audit, e);
            }
        }
    }

    /** Says what stopped the program, by the option as it was given. */
    String describe(Limit limit) {
        String name = switch (limit) {
            case TIMEOUT -> "--timeout";
            case CPU_TIME -> "--cpu-time";
            case FUEL -> "--fuel";
            case OUTPUT -> "--max-output";
            case CANCELLED -> null;
        };
        return name == null
                ? "the program was cancelled"
                : "the program was stopped by " + name + "=" + values.get(name);
    }
}
