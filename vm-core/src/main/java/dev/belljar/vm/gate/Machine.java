package dev.belljar.vm.gate;

import com.sun.security.auth.module.UnixSystem;
import dev.belljar.vm.gate.policy.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import jdk.internal.misc.VM;
import org.jspecify.annotations.Nullable;

/** Facts about the machine and the user. Most are harmless and need no grant. */
public final class Machine {
    private static final List<String> PLAIN_KEYS = List.of(
            "file.separator",
            "java.io.tmpdir",
            "line.separator",
            "native.encoding",
            "os.arch",
            "os.name",
            "os.version",
            "path.separator",
            "stderr.encoding",
            "stdin.encoding",
            "stdout.encoding",
            "sun.arch.data.model",
            "sun.cpu.endian",
            "sun.io.unicode.encoding",
            "sun.jnu.encoding",
            "user.dir",
            "user.home",
            "user.name");

    private static final List<String> LOCALE_PARTS = List.of("language", "script", "country", "variant");
    private static final List<String> LOCALE_CATEGORIES = List.of("display", "format");
    private static final long NOBODY = 65_534;

    private final HostGate gate;

    Machine(HostGate gate) {
        this.gate = gate;
    }

    /** What the library asks of the platform as it starts. The parts of the locale are named like {@code display.country}. */
    public Map<String, String> platformProperties() {
        Map<String, String> values = new LinkedHashMap<>();
        for (String key : PLAIN_KEYS) {
            putIfKnown(values, key, property(key));
        }
        for (String part : LOCALE_PARTS) {
            for (String category : LOCALE_CATEGORIES) {
                String specific = property("user." + part + "." + category);
                putIfKnown(values, category + "." + part, specific != null ? specific : property("user." + part));
            }
        }
        return values;
    }

    private static void putIfKnown(Map<String, String> values, String key, @Nullable String value) {
        if (value != null) {
            values.put(key, value);
        }
    }

    /** A system property that describes the platform. Who the user is counts as part of the environment. */
    public @Nullable String property(String key) {
        return switch (key) {
            case "user.dir" -> gate.workingDirectory().toString();
            case "user.name" -> knowsUser() ? System.getProperty(key) : "nobody";
            case "user.home" ->
                knowsUser() ? System.getProperty(key) : gate.workingDirectory().toString();
            case "stdin.encoding", "stdout.encoding", "stderr.encoding" ->
                gate.inheritsStreams() ? System.getProperty(key) : "UTF-8";
            default -> System.getProperty(key);
        };
    }

    public long userId(boolean effective) {
        return !knowsUser() ? NOBODY : effective ? VM.geteuid() : VM.getuid();
    }

    public long groupId(boolean effective) {
        return !knowsUser() ? NOBODY : effective ? VM.getegid() : VM.getgid();
    }

    private boolean knowsUser() {
        return gate.policy().isUnrestricted() || gate.policy().allows(new Access.ReadEnvironment());
    }

    public TimeZone timeZone() {
        return TimeZone.getDefault();
    }

    /** Whether the guest's input and output are both a terminal. */
    public boolean hasTerminal() {
        return gate.inheritsStreams() && System.console() != null;
    }

    /** Turns the terminal's echo on or off and returns how it was. The host has no API for this, so stty does it. */
    public boolean setEcho(boolean on) throws IOException {
        if (!hasTerminal()) {
            throw new IOException("Inappropriate ioctl for device");
        }
        boolean wasOn = List.of(stty("-a").split("\\s+")).contains("echo");
        stty(on ? "echo" : "-echo");
        return wasOn;
    }

    private String stty(String argument) throws IOException {
        Process stty = new ProcessBuilder("/bin/stty", argument)
                .redirectInput(ProcessBuilder.Redirect.INHERIT)
                .redirectErrorStream(true)
                .start();
        String output = NativeText.decode(stty.getInputStream().readAllBytes());
        if (gate.blockedCalls().await(stty.onExit()).exitValue() != 0) {
            throw new IOException(output.strip());
        }
        return output;
    }

    /** A line of {@code /proc/meminfo}, such as MemTotal, in bytes. */
    public long memoryBytes(String name) throws IOException {
        for (String line : Files.readAllLines(Path.of("/proc/meminfo"))) {
            String[] words = line.split("[:\\s]+");
            if (words[0].equals(name)) {
                return Long.parseLong(words[1]) * 1024;
            }
        }
        throw new IOException("The system does not report " + name);
    }

    /** Whether Docker or Podman has left its mark at the root. */
    public boolean isContainer() {
        return Files.exists(Path.of("/.dockerenv")) || Files.exists(Path.of("/run/.containerenv"));
    }

    /** The user and groups that this process runs as. They count as part of the environment. */
    public UnixSystem account() {
        gate.policy().check(new Access.ReadEnvironment());
        return new UnixSystem();
    }
}
