package dev.belljar.cli.launch;

import dev.belljar.cli.support.UserError;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits text into words by the rules of the {@code java} manual for {@code @argfiles}. */
public final class ArgumentFile {
    private final String text;
    private final boolean hasComments;
    private int position;

    private ArgumentFile(String text, boolean hasComments) {
        this.text = text;
        this.hasComments = hasComments;
    }

    static List<String> read(String file) {
        try {
            Charset encoding = Charset.forName(System.getProperty("native.encoding"));
            return split(new String(Files.readAllBytes(Path.of(file)), encoding));
        } catch (IOException e) {
            throw new UserError("read the argument file " + file, e);
        }
    }

    static List<String> split(String text) {
        return new ArgumentFile(text, true).words();
    }

    /** For several words that were given as one argument, where {@code #} starts no comment. */
    public static List<String> splitArgument(String text) {
        return new ArgumentFile(text, false).words();
    }

    private List<String> words() {
        List<String> words = new ArrayList<>();
        for (skipBlanks(); more(); skipBlanks()) {
            String word = word();
            if (word != null) {
                words.add(word);
            }
        }
        return words;
    }

    /** Returns null for a comment, which also swallows a word that it touches. */
    private @Nullable String word() {
        StringBuilder word = new StringBuilder();
        while (more() && !isBlank(text.charAt(position))) {
            char c = text.charAt(position++);
            if (c == '#' && hasComments) {
                while (more() && !isLineEnd(text.charAt(position))) {
                    position++;
                }
                return null;
            }
            if (c == '"' || c == '\'') {
                appendQuoted(word, c);
            } else {
                word.append(c);
            }
        }
        return word.toString();
    }

    /** The end of the line closes an open quote. */
    private void appendQuoted(StringBuilder word, char quote) {
        while (more() && !isLineEnd(text.charAt(position))) {
            char c = text.charAt(position++);
            if (c == quote) {
                return;
            }
            if (c != '\\') {
                word.append(c);
            } else if (more()) {
                appendEscaped(word, text.charAt(position++));
            }
        }
    }

    private void appendEscaped(StringBuilder word, char c) {
        switch (c) {
            case '\n', '\r' -> skipBlanks();
            case 'n' -> word.append('\n');
            case 'r' -> word.append('\r');
            case 't' -> word.append('\t');
            case 'f' -> word.append('\f');
            default -> word.append(c);
        }
    }

    private void skipBlanks() {
        while (more() && isBlank(text.charAt(position))) {
            position++;
        }
    }

    private boolean more() {
        return position < text.length();
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t' || c == '\f' || isLineEnd(c);
    }

    private static boolean isLineEnd(char c) {
        return c == '\n' || c == '\r';
    }
}
