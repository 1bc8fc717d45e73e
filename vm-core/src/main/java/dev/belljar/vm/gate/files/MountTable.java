package dev.belljar.vm.gate.files;

import dev.belljar.vm.gate.descriptor.Descriptor;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An open table of mounted file systems, in the format of {@code /proc/mounts}. One thread reads it. */
public final class MountTable extends Descriptor {
    private static final Pattern OCTAL_ESCAPE = Pattern.compile("\\\\([0-7]{3})");
    private static final int FIELDS = 4;

    private final Iterator<String[]> entries;

    public MountTable(byte[] text) {
        entries = new String(text, StandardCharsets.ISO_8859_1)
                .lines()
                .map(line -> line.strip().split("[ \t]+"))
                .filter(fields -> fields.length >= FIELDS && !fields[0].startsWith("#"))
                .iterator();
    }

    /** The next device, directory, type and options; nothing after the last entry. */
    public List<byte[]> next() {
        return entries.hasNext()
                ? Arrays.stream(entries.next(), 0, FIELDS)
                        .map(MountTable::unescape)
                        .toList()
                : List.of();
    }

    private static byte[] unescape(String field) {
        return OCTAL_ESCAPE
                .matcher(field)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 8))))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    @Override
    protected void dispose() {}
}
