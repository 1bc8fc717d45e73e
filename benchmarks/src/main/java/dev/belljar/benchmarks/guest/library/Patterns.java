package dev.belljar.benchmarks.guest.library;

import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;

/** Matches, replaces and splits with several regular expressions. */
public final class Patterns implements LongSupplier {
    private static final Pattern MAIL = Pattern.compile("([\\w.]+)@([a-z]+)\\.(?:org|net)");
    private static final Pattern DATE = Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)");
    private static final Pattern TWICE = Pattern.compile("\\b(\\w+) \\1\\b", Pattern.CASE_INSENSITIVE);
    private final String text;

    public Patterns() {
        List<String> words = List.of("the", "The", "a.b@example.org", "2020-02-29", "quick,", "fox", "12");
        text = String.join(
                " ",
                new Random(8).ints(6000, 0, words.size()).mapToObj(words::get).toList());
    }

    @Override
    public long getAsLong() {
        return MAIL.matcher(text)
                        .results()
                        .mapToInt(match -> match.group(2).length())
                        .sum()
                + TWICE.matcher(text).results().count()
                + DATE.matcher(text).replaceAll("$3/$2/$1").hashCode()
                + text.split("[, ]+", -1).length;
    }
}
