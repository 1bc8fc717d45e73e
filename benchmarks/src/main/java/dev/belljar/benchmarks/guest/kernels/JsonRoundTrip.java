package dev.belljar.benchmarks.guest.kernels;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Stresses StringBuilder and String: writes a document as JSON and parses it back. */
public final class JsonRoundTrip implements LongSupplier {
    private static final String[] NOTES = {
        "leave at the door", "marked \"fragile\"", "two lines\nof text", "back\\slash", "caf\u00e9 on the corner",
    };

    private final List<Object> document = new ArrayList<>();

    public JsonRoundTrip() {
        Random random = new Random(15);
        for (long id = 0; id < 1600; id++) {
            List<Object> items = new ArrayList<>();
            for (int i = random.nextInt(4); i >= 0; i--) {
                Map<String, Object> item = new LinkedHashMap<>();
                item.put("sku", "part-".concat(Integer.toHexString(random.nextInt())));
                item.put("cents", random.nextInt(100_000) - 500L);
                items.add(item);
            }
            Map<String, Object> order = new LinkedHashMap<>();
            order.put("id", id);
            order.put("paid", random.nextBoolean());
            order.put("note", id % 7 == 0 ? null : NOTES[random.nextInt(NOTES.length)]);
            order.put("items", items);
            document.add(order);
        }
    }

    private static void write(@Nullable Object value, StringBuilder out) {
        if (value instanceof String string) {
            writeString(string, out);
        } else if (value instanceof Map<?, ?> map) {
            String separator = "";
            out.append('{');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                writeString((String) entry.getKey(), out.append(separator));
                write(entry.getValue(), out.append(':'));
                separator = ",";
            }
            out.append('}');
        } else if (value instanceof List<?> list) {
            String separator = "";
            out.append('[');
            for (Object element : list) {
                write(element, out.append(separator));
                separator = ",";
            }
            out.append(']');
        } else {
            out.append(value);
        }
    }

    private static void writeString(String string, StringBuilder out) {
        out.append('"');
        for (int i = 0; i < string.length(); i++) {
            char c = string.charAt(i);
            switch (c) {
                case '"', '\\' -> out.append('\\').append(c);
                case '\n' -> out.append("\\n");
                default -> out.append(c);
            }
        }
        out.append('"');
    }

    /** Reads the subset of JSON that {@link #write} produces. */
    private static final class Parser {
        private final String text;
        private int position;

        Parser(String text) {
            this.text = text;
        }

        @Nullable
        Object value() {
            return switch (text.charAt(position)) {
                case '{' -> object();
                case '[' -> array();
                case '"' -> string();
                case 't' -> keyword("true", true);
                case 'f' -> keyword("false", false);
                case 'n' -> keyword("null", null);
                default -> number();
            };
        }

        private Map<String, Object> object() {
            Map<String, Object> map = new LinkedHashMap<>();
            expect('{');
            while (!accept('}')) {
                String key = string();
                expect(':');
                map.put(key, value());
                accept(',');
            }
            return map;
        }

        private List<Object> array() {
            List<Object> list = new ArrayList<>();
            expect('[');
            while (!accept(']')) {
                list.add(value());
                accept(',');
            }
            return list;
        }

        private String string() {
            StringBuilder out = new StringBuilder();
            expect('"');
            while (!accept('"')) {
                char c = text.charAt(position++);
                if (c == '\\') {
                    char escaped = text.charAt(position++);
                    c = escaped == 'n' ? '\n' : escaped;
                }
                out.append(c);
            }
            return out.toString();
        }

        private Long number() {
            int start = position;
            accept('-');
            while (Character.isDigit(text.charAt(position))) {
                position++;
            }
            return Long.valueOf(text.substring(start, position));
        }

        private @Nullable Object keyword(String word, @Nullable Object value) {
            if (!text.startsWith(word, position)) {
                throw new IllegalArgumentException("expected " + word + " at " + position);
            }
            position += word.length();
            return value;
        }

        private boolean accept(char c) {
            if (text.charAt(position) != c) {
                return false;
            }
            position++;
            return true;
        }

        private void expect(char c) {
            if (!accept(c)) {
                throw new IllegalArgumentException("expected " + c + " at " + position);
            }
        }
    }

    @Override
    public long getAsLong() {
        StringBuilder out = new StringBuilder();
        write(document, out);
        String json = out.toString();
        if (!document.equals(new Parser(json).value())) {
            throw new IllegalStateException("the document changed in the round trip");
        }
        return json.hashCode() * 1_000_003L + json.length();
    }
}
