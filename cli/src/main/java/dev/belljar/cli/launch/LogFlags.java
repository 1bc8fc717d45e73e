package dev.belljar.cli.launch;

import dev.belljar.api.BelljarBuilder;
import dev.belljar.api.Topic;
import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Gives {@code -Xlog:SELECTOR,...[:OUTPUT[:...]]} its meaning. Levels and decorators mean nothing here. */
final class LogFlags {
    private static final String FILE = "file=";

    private final BelljarBuilder builder;
    private String output = "stdout";

    LogFlags(BelljarBuilder builder) {
        this.builder = builder;
    }

    /** Returns whether the option names a topic that Belljar has. */
    boolean add(String option) {
        String[] fields = option.split(":", 3);
        boolean known = false;
        for (String selector : fields.length < 2 ? new String[0] : fields[1].split(",")) {
            Topic topic = selector.endsWith("=off") ? null : topic(selector.split("=", 2)[0].replace("*", ""));
            if (topic != null) {
                builder.log(topic);
                known = true;
            }
        }
        String named = known && fields.length > 2 ? firstField(fields[2]) : "";
        if (!named.isEmpty()) {
            output = named;
        }
        return known;
    }

    private static @Nullable Topic topic(String tags) {
        return switch (tags) {
            case "gc" -> Topic.GC;
            case "jit", "jit+compilation" -> Topic.JIT;
            case "class+load" -> Topic.CLASS_LOAD;
            default -> null;
        };
    }

    /** Up to the first colon outside quotes, and without the quotes. */
    private static String firstField(String text) {
        int end = 0;
        for (boolean quoted = false; end < text.length() && (quoted || text.charAt(end) != ':'); end++) {
            quoted ^= text.charAt(end) == '"';
        }
        return text.substring(0, end).replace("\"", "");
    }

    PrintStream open() {
        if (output.equals("stdout") || output.equals("stderr")) {
            return output.equals("stdout") ? System.out : System.err;
        }
        String file = fillIn(output.startsWith(FILE) ? output.substring(FILE.length()) : output);
        try {
            return new PrintStream(Files.newOutputStream(Path.of(file)), true, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UserError("write " + file, e);
        }
    }

    /** HotSpot's placeholders, which keep the logs of several runs apart. */
    private static String fillIn(String name) {
        if (!name.contains("%")) {
            return name;
        }
        String time =
                DateTimeFormatter.ofPattern("yyyy-MM-dd_HH-mm-ss").format(ZonedDateTime.now(ZoneId.systemDefault()));
        return name.replace("%p", Long.toString(ProcessHandle.current().pid())).replace("%t", time);
    }
}
