package dev.belljar.cli.profile;

import dev.belljar.api.ExactCounts;
import dev.belljar.api.Profile;
import dev.belljar.api.Statistics;
import dev.belljar.cli.report.Figures;
import dev.belljar.cli.report.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Writes a profile or exact counts as tables for a terminal. */
public record ProfileSummary(int rows, boolean colour) {
    private static final double NANOS_PER_SECOND = 1e9;
    private static final double BYTES_PER_MEGABYTE = 1e6;

    /** One method's part of a profile. Its tier and line are those that it was at most. */
    private static final class Share {
        final String name;
        final Map<Profile.Tier, Long> tiers = new TreeMap<>();
        final Map<Integer, Long> selfLines = new TreeMap<>();
        final Map<Integer, Long> allLines = new TreeMap<>();
        long self;
        long total;

        Share(String name) {
            this.name = name;
        }
    }

    public String of(Profile profile, Statistics statistics) {
        Map<Profile.Frame, Long> weights = Stacks.weights(profile);
        long whole = weights.values().stream().mapToLong(Long::longValue).sum();
        long threads = profile.tracks().size();
        StringBuilder text = new StringBuilder("\n" + Stacks.describe(profile.event()) + ": ");
        if (whole == 0) {
            text.append("no samples\n");
        } else {
            Collection<Share> shares = shares(weights);
            text.append(profile.event() == Profile.Event.ALLOC ? "about " + megabytes(whole) : seconds(whole))
                    .append(" in ")
                    .append(count(threads, "thread"))
                    .append("\n\n")
                    .append(table("By self", shares, whole, true))
                    .append('\n')
                    .append(table("By total", shares, whole, false));
        }
        return text + "\nCompiler:  " + count(statistics.methodsCompiled(), "compilation") + " in "
                + seconds(statistics.compileNanos()) + ", "
                + statistics.compilationsFailed() + " failed, " + count(statistics.exitsToInterpreter(), "exit")
                + " to the interpreter\n"
                + "Collector: " + count(statistics.collections(), "collection") + " in "
                + seconds(statistics.collectionNanos())
                + ", longest " + seconds(longestPause(profile)) + ", " + megabytes(statistics.allocatedBytes())
                + " allocated\n";
    }

    public String of(ExactCounts counts) {
        return "\n" + table("Method", "Calls", counts.calls()) + "\n" + table("Opcode", "Executed", counts.opcodes());
    }

    /** A method that recurs counts once towards its total, with its innermost frame. */
    private static Collection<Share> shares(Map<Profile.Frame, Long> weights) {
        Map<String, Share> shares = new TreeMap<>();
        weights.forEach((top, weight) -> {
            Set<String> seen = new HashSet<>();
            for (Profile.Frame frame : top.stack().reversed()) {
                if (seen.add(frame.name())) {
                    Share share = shares.computeIfAbsent(frame.name(), Share::new);
                    share.total += weight;
                    share.tiers.merge(frame.tier(), weight, Long::sum);
                    share.allLines.merge(frame.line(), weight, Long::sum);
                    if (seen.size() == 1) {
                        share.self += weight;
                        share.selfLines.merge(frame.line(), weight, Long::sum);
                    }
                }
            }
        });
        return shares.values();
    }

    private String table(String title, Collection<Share> shares, long whole, boolean bySelf) {
        ToLongFunction<Share> key = share -> bySelf ? share.self : share.total;
        List<List<String>> cells = shares.stream()
                .filter(share -> key.applyAsLong(share) > 0)
                .sorted(Comparator.comparingLong(key).reversed())
                .limit(rows)
                .map(share -> {
                    int line = heaviest(bySelf ? share.selfLines : share.allLines);
                    return List.of(
                            share.name,
                            Stacks.label(heaviest(share.tiers)),
                            line < 0 ? "" : Integer.toString(line),
                            Figures.percent((double) share.self / whole),
                            Figures.percent((double) share.total / whole));
                })
                .toList();
        return new Table(List.of(title, "Tier", "Line", "Self", "Total"), 2, cells).toText(colour);
    }

    private String table(String subject, String measure, Map<String, Long> counts) {
        long whole = counts.values().stream().mapToLong(Long::longValue).sum();
        List<List<String>> cells = new ArrayList<>();
        new TreeMap<>(counts)
                .entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .limit(rows)
                        .forEach(entry -> cells.add(List.of(
                                entry.getKey(),
                                grouped(entry.getValue()),
                                Figures.percent((double) entry.getValue() / whole))));
        cells.add(List.of("all", grouped(whole), ""));
        return new Table(List.of(subject, measure, "Share"), 1, cells).toText(colour);
    }

    private static <T> T heaviest(Map<T, Long> weights) {
        return Collections.max(weights.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    private static long longestPause(Profile profile) {
        return profile.incidents().stream()
                .filter(incident -> incident.kind().equals("collection"))
                .mapToLong(Profile.Incident::nanos)
                .max()
                .orElse(0);
    }

    private static String count(long count, String noun) {
        return grouped(count) + " " + noun + (count == 1 ? "" : "s");
    }

    private static String grouped(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String seconds(long nanos) {
        return Figures.seconds(nanos / NANOS_PER_SECOND);
    }

    private static String megabytes(long bytes) {
        return Figures.number(bytes / BYTES_PER_MEGABYTE) + " MB";
    }
}
