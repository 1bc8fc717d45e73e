package dev.belljar.vm.gate.policy;

import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The words, strings and punctuation of a policy file, one token ahead of the parser. */
final class PolicyTokens {
    private static final Pattern PROPERTY = Pattern.compile("\\$\\{([^}]*)}");
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Path file;
    private final StreamTokenizer tokenizer;
    private final Function<String, @Nullable String> properties;

    PolicyTokens(Path file, String text, Function<String, @Nullable String> properties) throws IOException {
        this.file = file;
        this.properties = properties;
        tokenizer = new StreamTokenizer(new StringReader(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text));
        tokenizer.resetSyntax();
        for (String range : List.of("az", "AZ", "09", "..", "__", "$$")) {
            tokenizer.wordChars(range.charAt(0), range.charAt(1));
        }
        tokenizer.whitespaceChars(0, ' ');
        tokenizer.quoteChar('"');
        tokenizer.slashSlashComments(true);
        tokenizer.slashStarComments(true);
        tokenizer.nextToken();
    }

    int line() {
        return tokenizer.lineno();
    }

    boolean atEnd() {
        return tokenizer.ttype == StreamTokenizer.TT_EOF;
    }

    boolean atString() {
        return tokenizer.ttype == '"';
    }

    boolean skip(char punctuation) throws IOException {
        return advanceIf(tokenizer.ttype == punctuation);
    }

    boolean skip(String keyword) throws IOException {
        return advanceIf(tokenizer.ttype == StreamTokenizer.TT_WORD && tokenizer.sval.equalsIgnoreCase(keyword));
    }

    private boolean advanceIf(boolean matches) throws IOException {
        if (matches) {
            tokenizer.nextToken();
        }
        return matches;
    }

    void expect(char punctuation) throws IOException {
        if (!skip(punctuation)) {
            throw unexpected("'" + punctuation + "'");
        }
    }

    String word(String meaning) throws IOException {
        String word = tokenizer.sval;
        if (!advanceIf(tokenizer.ttype == StreamTokenizer.TT_WORD)) {
            throw unexpected(meaning);
        }
        return word;
    }

    /** A quoted string with its properties expanded. */
    String string(String meaning) throws IOException {
        if (!atString()) {
            throw unexpected(meaning + " in double quotes");
        }
        StringBuilder expanded = new StringBuilder();
        Matcher reference = PROPERTY.matcher(tokenizer.sval);
        while (reference.find()) {
            String value = reference.group(1).equals("/")
                    ? "/"
                    : reference.group(1).isEmpty() ? null : properties.apply(reference.group(1));
            if (value == null) {
                throw problem(line(), reference.group() + " has no value");
            }
            reference.appendReplacement(expanded, Matcher.quoteReplacement(value));
        }
        tokenizer.nextToken();
        return reference.appendTail(expanded).toString();
    }

    PolicyFileException unexpected(String expected) {
        String found = switch (tokenizer.ttype) {
            case StreamTokenizer.TT_EOF -> "the end of the file";
            case StreamTokenizer.TT_WORD -> tokenizer.sval;
            case '"' -> "\"" + tokenizer.sval + "\"";
            default -> "'" + (char) tokenizer.ttype + "'";
        };
        return problem(line(), "expected " + expected + ", found " + found);
    }

    PolicyFileException problem(int line, String text) {
        return new PolicyFileException(file, line, text);
    }
}
