package dev.belljar.benchmarks.guest.kernels;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Stresses lambdas, stream pipelines and collectors. */
public final class Streams implements LongSupplier {
    private static final List<String> CITIES = List.of("Lima", "Oslo", "Pune", "Accra", "Kyoto", "Perth", "Quito");

    private record Line(int product, int quantity, long cents) {
        long total() {
            return quantity * cents;
        }
    }

    private record Order(int customer, String city, boolean shipped, List<Line> lines) {
        long total() {
            return lines.stream().mapToLong(Line::total).sum();
        }
    }

    private final List<Order> orders = new ArrayList<>();

    public Streams() {
        Random random = new Random(16);
        for (int i = 0; i < 12_000; i++) {
            List<Line> lines = IntStream.rangeClosed(0, random.nextInt(5))
                    .mapToObj(n -> new Line(random.nextInt(400), 1 + random.nextInt(9), 50 + random.nextInt(5000)))
                    .toList();
            String city = CITIES.get(random.nextInt(CITIES.size()));
            orders.add(new Order(random.nextInt(3000), city, random.nextInt(4) != 0, lines));
        }
    }

    @Override
    public long getAsLong() {
        Map<String, Long> revenueByCity = orders.stream()
                .filter(Order::shipped)
                .collect(Collectors.groupingBy(Order::city, Collectors.summingLong(Order::total)));
        Map<Integer, Integer> unitsByProduct = orders.stream()
                .flatMap(order -> order.lines().stream())
                .collect(Collectors.toMap(Line::product, Line::quantity, Integer::sum));
        long bulkBuyers = orders.stream()
                .filter(order -> order.lines().stream().anyMatch(line -> line.quantity() > 7))
                .map(Order::customer)
                .distinct()
                .count();
        String bestSellers = unitsByProduct.entrySet().stream()
                .sorted(Map.Entry.<Integer, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(20)
                .map(entry -> entry.getKey() + "x" + entry.getValue())
                .collect(Collectors.joining(","));
        long weighted = IntStream.range(0, orders.size())
                .filter(i -> i % 3 != 0)
                .mapToLong(i -> (long) i * orders.get(i).customer())
                .reduce(0, (a, b) -> a * 31 + b);
        return ((weighted * 31 + revenueByCity.hashCode()) * 31 + bulkBuyers) * 31 + bestSellers.hashCode();
    }
}
