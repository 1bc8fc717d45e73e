package dev.belljar.vm.verifier;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * Edits the probes statement by statement. Offsets stay right, so these mutants reach the rules on subroutines, frames
 * and construction that damaged bytes seldom do.
 */
final class RandomMethods {
    private final List<Probe> probes;
    private final List<String> vocabulary = new ArrayList<>();

    RandomMethods(List<Probe> probes) {
        this.probes = probes;
        for (Probe probe : probes) {
            statementsOf(probe).stream().filter(RandomMethods::isPortable).forEach(vocabulary::add);
        }
    }

    Probe next(Random random) {
        Probe probe = pick(probes, random);
        List<String> statements = new ArrayList<>(statementsOf(probe));
        do {
            edit(statements, random);
        } while (random.nextBoolean());
        String method = random.nextInt(10) == 0 ? pick(probes, random).method() : probe.method();
        return new Probe(probe.name(), false, false, method, String.join(", ", statements));
    }

    private void edit(List<String> statements, Random random) {
        int at = random.nextInt(statements.size());
        String victim = statements.get(at);
        String own = pick(statements, random);
        boolean removable = !victim.endsWith(":") && statements.size() > 1;
        switch (random.nextInt(7)) {
            case 0 -> statements.add(at, pick(vocabulary, random));
            case 1 -> statements.set(at, removable ? pick(vocabulary, random) : victim);
            case 2 -> statements.set(at, removable ? "nop" : victim);
            case 3 -> statements.add(random.nextInt(statements.size()), statements.remove(at));
            case 4 -> statements.set(at, victim.replaceAll(" \\d$", " " + random.nextInt(Assembler.MAX_LOCALS)));
            case 5 -> statements.addAll(at, pick(balancedSequences(own, random), random));
            default -> statements.add(at, own.endsWith(":") ? "goto " + own.replace(":", "") : own);
        }
    }

    /** Sequences that leave the stack as it was, so that the method has a chance to stay legal. */
    private static List<List<String>> balancedSequences(String own, Random random) {
        int slot = random.nextInt(Assembler.MAX_LOCALS);
        String label = own.replace(":", "");
        return List.of(
                List.of("iconst_0", "istore " + slot),
                List.of("lconst_0", "lstore " + slot),
                List.of("aconst_null", "astore " + slot),
                List.of("new T", "astore " + slot),
                List.of("aload " + slot, "astore " + random.nextInt(Assembler.MAX_LOCALS)),
                List.of("lload " + slot, "pop2"),
                own.endsWith(":") ? List.of("iconst_0", "ifeq " + label) : List.of("nop"),
                own.endsWith(":") ? List.of("jsr " + label) : List.of("nop"));
    }

    private static List<String> statementsOf(Probe probe) {
        return Arrays.asList(probe.statements().split(",\\s*"));
    }

    /** Whether the statement names no label. */
    private static boolean isPortable(String statement) {
        return !statement.matches(".*[:@].*|(if|goto|jsr|try).*");
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
