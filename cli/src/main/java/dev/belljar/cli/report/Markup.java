package dev.belljar.cli.report;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A piece of HTML or SVG. Any other value that is put into one is escaped, so a name can only ever be text. */
record Markup(String source) {
    static Markup of(String template, Object... values) {
        Object[] safe = Stream.of(values).map(Markup::render).toArray();
        return new Markup(String.format(Locale.ROOT, template, safe));
    }

    static Markup join(Stream<Markup> pieces) {
        return new Markup(pieces.map(Markup::source).collect(Collectors.joining("\n")));
    }

    private static Object render(Object value) {
        return switch (value) {
            case Markup markup -> markup.source();
            case Number number -> number;
            default ->
                value.toString()
                        .replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("\"", "&quot;");
        };
    }
}
