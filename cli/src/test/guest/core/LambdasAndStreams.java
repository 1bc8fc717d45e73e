// Checks lambdas, method references, collections and sequential streams.
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

public class LambdasAndStreams {
    int base = 100;

    IntSupplier counter() {
        return () -> base++;
    }

    static long twice(long v) {
        return v * 2;
    }

    public static void main(String[] args) {
        long big = 1L << 40;
        double half = 0.5;
        char mark = '#';
        Function<Integer, Function<Integer, String>> curried = a -> b -> mark + ":" + (a * big + b * half);
        IntSupplier counter = new LambdasAndStreams().counter();
        Function<Integer, Object> widened = LambdasAndStreams::twice;
        IntFunction<int[]> maker = int[]::new;
        BiFunction<String, Integer, Character> unbound = String::charAt;
        Supplier<List<String>> fresh = ArrayList::new;
        System.out.println(
                curried.apply(2).apply(3) + " " + counter.getAsInt() + counter.getAsInt() + " " + widened.apply(21));
        System.out.println(maker.apply(4).length + " " + unbound.apply("xyz", 1) + " " + fresh.get());
        try {
            ((Function) widened).apply("text");
        } catch (ClassCastException e) {
            System.out.println("raw argument rejected");
        }
        List<String> words = Arrays.asList("pear fig apple plum fig kiwi lime apple quince fig".split(" "));
        Map<String, Integer> counts = new HashMap<>();
        words.forEach(w -> counts.merge(w, 1, Integer::sum));
        TreeMap<String, Integer> sorted = new TreeMap<>(counts);
        System.out.println(counts + " " + sorted.headMap("lime") + " "
                + sorted.reversed().firstEntry() + " " + new LinkedHashSet<>(words));
        PriorityQueue<String> queue = new PriorityQueue<>(
                Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));
        queue.addAll(words);
        Deque<String> deque = new ArrayDeque<>();
        while (!queue.isEmpty()) {
            deque.push(queue.poll());
        }
        System.out.println(deque);
        System.out.println(words.stream()
                .collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.joining("+")))
                .toString());
        System.out.println(
                words.stream().flatMapToInt(String::chars).distinct().sorted().summaryStatistics());
        System.out.println(Stream.iterate(new long[] {0, 1}, p -> new long[] {p[1], p[0] + p[1]})
                .skip(88)
                .limit(4)
                .map(p -> p[0])
                .toList());
        System.out.println(
                IntStream.range(0, 7).boxed().gather(Gatherers.windowFixed(3)).toList() + " "
                        + new Random(7).ints(5, 0, 100).boxed().toList());
        List<String> live = new ArrayList<>(words);
        try {
            for (String w : live) {
                live.remove(w);
            }
        } catch (ConcurrentModificationException e) {
            System.out.println("modified at " + live.size());
        }
        try {
            List.of(1).add(2);
        } catch (UnsupportedOperationException e) {
            System.out.println("immutable");
        }
    }
}
