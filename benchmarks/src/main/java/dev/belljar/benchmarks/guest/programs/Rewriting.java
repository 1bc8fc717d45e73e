package dev.belljar.benchmarks.guest.programs;

import java.util.Random;
import java.util.function.LongSupplier;

/** Parses expressions into sealed records, and simplifies them with pattern switches. */
public final class Rewriting implements LongSupplier {
    private sealed interface Term {}

    private record Literal(int value) implements Term {}

    private record Name(char letter) implements Term {}

    private record Sum(Term left, Term right) implements Term {}

    private record Product(Term left, Term right) implements Term {}

    private final String source = generate(new Random(3), 15);
    private int position;

    private static String generate(Random random, int depth) {
        return depth == 0
                ? String.valueOf("012xy".charAt(random.nextInt(5)))
                : "(" + generate(random, depth - 1) + (random.nextBoolean() ? '+' : '*') + generate(random, depth - 1)
                        + ")";
    }

    private Term parse() {
        char next = source.charAt(position++);
        if (next != '(') {
            return Character.isDigit(next) ? new Literal(next - '0') : new Name(next);
        }
        Term left = parse();
        boolean adds = source.charAt(position++) == '+';
        Term right = parse();
        position++;
        return adds ? new Sum(left, right) : new Product(left, right);
    }

    private static Term simplify(Term term) {
        return switch (term) {
            case Sum(Term left, Term right) -> fold(new Sum(simplify(left), simplify(right)));
            case Product(Term left, Term right) -> fold(new Product(simplify(left), simplify(right)));
            case Literal _, Name _ -> term;
        };
    }

    private static Term fold(Term term) {
        return switch (term) {
            case Sum(Literal(int a), Literal(int b)) -> new Literal(a + b);
            case Product(Literal(int a), Literal(int b)) -> new Literal(a * b);
            case Sum(Literal(int a), Term other) when a == 0 -> other;
            case Product(Literal(int a), Term other) when a == 1 -> other;
            case Sum(Term left, Term right) when left.equals(right) -> new Product(new Literal(2), left);
            default -> term;
        };
    }

    @Override
    public long getAsLong() {
        position = 0;
        return simplify(parse()).hashCode();
    }
}
