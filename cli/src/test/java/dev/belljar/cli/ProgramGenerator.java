package dev.belljar.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes valid, terminating Java programs by expanding a weighted grammar. A program depends only on its seed. */
final class ProgramGenerator {
    private static final Pattern REFERENCE = Pattern.compile("<(\\w+)>");
    private static final List<String> METHODS = List.of("leaf", "middle", "run");
    /** How often a rule may be nested in itself before it takes its first alternative. */
    private static final int MAX_RECURSION = 2;

    private static final int MAX_DEPTH = 12;

    /** Each alternative stands in its rule's list as often as its weight says. */
    private final Map<String, List<String>> rules = new HashMap<>();

    ProgramGenerator(Path grammar) throws IOException {
        List<String> alternatives = new ArrayList<>();
        for (String line : Files.readAllLines(grammar)) {
            if (line.isBlank() || line.startsWith("#")) {
                continue;
            }
            if (line.startsWith(" ")) {
                String[] parts = (line.strip() + " ").split(" ", 2);
                alternatives.addAll(Collections.nCopies(Integer.parseInt(parts[0]), parts[1].strip()));
            } else {
                alternatives = new ArrayList<>();
                rules.put(line.strip(), alternatives);
            }
        }
    }

    static String className(long seed) {
        return "P" + seed;
    }

    String source(long seed) {
        return new Expansion(seed).expand("program").replace('~', '\n') + "\n";
    }

    private final class Expansion {
        private final long seed;
        private final Random random;
        private final List<String> openRules = new ArrayList<>();
        private final List<Integer> openLoops = new ArrayList<>();
        private int lastNumber;
        /** The index of the method being written. It is also how deep its loops nest, and it calls only earlier ones. */
        private int method = -1;

        Expansion(long seed) {
            this.seed = seed;
            random = new Random(seed * 0x9E3779B97F4A7C15L);
        }

        String expand(String name) {
            return switch (name) {
                case "self" -> className(seed);
                case "signature" -> {
                    method++;
                    yield expandRule(name);
                }
                case "counter" -> openLoops.isEmpty() ? "x" : "i" + someLoop();
                case "jump" -> jump();
                case "callee" -> call();
                case "loop" -> expandRule(openLoops.size() < method ? name : "simple");
                default -> expandRule(name);
            };
        }

        private int someLoop() {
            return random.nextBoolean() ? openLoops.getLast() : pick(openLoops);
        }

        private String jump() {
            return openLoops.isEmpty() || random.nextInt(5) == 0
                    ? "return i + k;"
                    : pick(List.of("break L", "continue L")) + someLoop() + ";";
        }

        private String call() {
            return method == 0
                    ? "y"
                    : pick(METHODS.subList(0, method))
                            + expandText("(in, <intLeaf>, y, <longArray>, b, <box>, <boxParameter>)");
        }

        private String expandRule(String name) {
            List<String> alternatives = rules.get(name);
            if (alternatives == null) {
                throw new IllegalArgumentException("The grammar has no rule named " + name);
            }
            boolean deep = openRules.size() >= MAX_DEPTH || Collections.frequency(openRules, name) >= MAX_RECURSION;
            String text = pick(alternatives);
            if (deep && REFERENCE.matcher(text).find()) {
                text = alternatives.getFirst();
            }
            int number = ++lastNumber;
            openRules.add(name);
            if (name.equals("loop")) {
                openLoops.add(number);
            }
            String expanded = expandText(text.replace("@", Integer.toString(number)));
            if (name.equals("loop")) {
                openLoops.removeLast();
            }
            openRules.removeLast();
            return expanded;
        }

        private String expandText(String text) {
            return REFERENCE.matcher(text).replaceAll(match -> Matcher.quoteReplacement(expand(match.group(1))));
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
