package dev.belljar.benchmarks.guest.kernels;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;

/** Stresses HashMap with String and Integer keys, and boxing. */
public final class WordCount implements LongSupplier {
    private final String text;

    public WordCount() {
        Random random = new Random(14);
        String[] vocabulary = new String[6000];
        for (int i = 0; i < vocabulary.length; i++) {
            char[] letters = new char[2 + random.nextInt(8)];
            for (int j = 0; j < letters.length; j++) {
                letters[j] = (char) ('a' + random.nextInt(26));
            }
            vocabulary[i] = new String(letters);
        }
        StringBuilder words = new StringBuilder();
        for (int i = 0; i < 60_000; i++) {
            // Raising to the fourth power makes a few words very common, as in real text.
            double uniform = random.nextDouble();
            double skewed = uniform * uniform * uniform * uniform;
            words.append(vocabulary[(int) (skewed * vocabulary.length)]).append(' ');
        }
        text = words.toString();
    }

    @Override
    public long getAsLong() {
        Map<String, Integer> counts = new HashMap<>();
        int start = 0;
        for (int end = text.indexOf(' '); end >= 0; end = text.indexOf(' ', start)) {
            String word = text.substring(start, end);
            counts.put(word, counts.getOrDefault(word, 0) + 1);
            start = end + 1;
        }

        Map<Integer, Long> lettersByCount = new HashMap<>();
        for (Map.Entry<String, Integer> entry : counts.entrySet()) {
            Long letters = lettersByCount.get(entry.getValue());
            lettersByCount.put(
                    entry.getValue(),
                    (letters == null ? 0 : letters) + entry.getKey().length());
        }
        return counts.hashCode() * 1_000_003L + lettersByCount.hashCode();
    }
}
