package dev.belljar.vm.image;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.StringConcatException;
import java.lang.invoke.StringConcatFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A guest program, which the host never runs. It has the library do what most programs ask of it first, so that an image
 * holds the classes, method handles and decoded code for it.
 */
@SuppressWarnings("ReturnValueIgnored")
final class WarmUp {
    private record Item(String name, int count, double weight) {}

    private WarmUp() {}

    public static void main(String[] args) throws Exception {
        PrintStream out = new PrintStream(new BufferedOutputStream(OutputStream.nullOutputStream()), true);
        loadClasses(out);
        List<Item> items =
                new ArrayList<>(List.of(new Item("one", 1, 0.5), new Item("two", 2, 1.25), new Item("one", 3, 2)));
        useRecordsAndLambdas(out, items);
        useStreams(out, items);
        concatenate(out, items.getFirst());
        useText(out);
        useReflection(out);
    }

    private static void loadClasses(PrintStream out) throws Exception {
        File lib = new File(System.getProperty("java.home"), "lib").getCanonicalFile();
        URL[] path = {lib.toURI().toURL(), new File(lib, "jrt-fs.jar").toURI().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, null);
                InputStream file = new FileInputStream(new File(lib, "jrt-fs.jar"));
                JarFile jar = new JarFile(new File(lib, "jrt-fs.jar"))) {
            out.println(file.readNBytes(10_000).length);
            out.println(loader.findResource("jrt-fs.jar"));
            out.println(loader.findResource(JarFile.MANIFEST_NAME));
            out.println(jar.getManifest().getMainAttributes().getValue("Main-Class"));
            out.println(new CodeSource(path[0], (CodeSigner[]) null).hashCode());
            Class.forName("no.such.Class", false, loader);
        } catch (ClassNotFoundException expected) {
            expected.printStackTrace(out);
        }
    }

    private static void useRecordsAndLambdas(PrintStream out, List<Item> items) {
        items.sort(Comparator.comparing(Item::name).thenComparingInt(Item::count));
        Map<String, List<Item>> byName = new HashMap<>();
        items.forEach(item ->
                byName.computeIfAbsent(item.name(), _ -> new ArrayList<>()).add(item));
        byName.forEach((name, list) -> out.println(name.length() + list.size() + items.size()));
        Runnable task = () -> out.println(new HashSet<>(items).contains(items.getLast()));
        task.run();
        out.println(Optional.of(items)
                .map(List::getFirst)
                .filter(item -> item.count() > 0)
                .orElseThrow());
        for (Object value : List.of(1, "text", items.getFirst())) {
            int count = switch (value) {
                case Integer number -> number;
                case Item item -> item.count();
                default -> 0;
            };
            out.println(count);
        }
    }

    private static void useStreams(PrintStream out, List<Item> items) {
        out.println(items.stream()
                .filter(item -> item.count() > 1)
                .map(Item::name)
                .sorted()
                .distinct()
                .toList());
        out.println(items.stream().map(Item::name).collect(Collectors.joining(", ")));
        Map<String, Long> counts =
                items.stream().collect(Collectors.groupingBy(Item::name, TreeMap::new, Collectors.counting()));
        out.println(counts);
        out.println(items.stream().collect(Collectors.toMap(Item::count, Item::weight)));
        out.println(items.stream().mapToDouble(Item::weight).sum());
        out.println(items.stream().anyMatch(item -> item.weight() > 1));
        out.println(IntStream.range(0, 3).map(i -> i * i).boxed().collect(Collectors.toSet()));
        out.println(Stream.of(items).flatMap(List::stream).findFirst());
    }

    /** The build compiles {@code +} inline, so the shapes that programs use most are linked by hand. */
    private static void concatenate(PrintStream out, Item item) throws Exception {
        List<Class<?>> types = List.of(String.class, int.class, long.class, double.class, Object.class);
        for (Class<?> first : types) {
            linkConcatenation(out, "=\u0001", first);
            linkConcatenation(out, "(\u0001)", first);
            for (Class<?> second : types) {
                linkConcatenation(out, "\u0001 \u0001", first, second);
            }
        }
        linkConcatenation(out, "\u0001 \u0001 \u0001", String.class, int.class, String.class);
        out.println(item);
    }

    private static void linkConcatenation(PrintStream out, String recipe, Class<?>... types)
            throws StringConcatException {
        out.println(StringConcatFactory.makeConcatWithConstants(
                        MethodHandles.lookup(), "concat", MethodType.methodType(String.class, types), recipe)
                .getTarget());
    }

    /** With no locale, so that its data is left for the run to read. */
    private static void useText(PrintStream out) {
        out.printf((Locale) null, "%s %5d %.2f %x%n", "text", 1, 2.5, 3L);
        out.println(Arrays.toString("a, b".split(",\\s*")));
        out.println("Text".toLowerCase(Locale.ROOT).replaceAll("[a-e]+", "-").strip());
        out.println(Double.parseDouble("1.5") + Integer.parseInt("2") + Long.parseLong("3"));
    }

    private static void useReflection(PrintStream out) throws ReflectiveOperationException {
        Object list = ArrayList.class.getConstructor().newInstance();
        out.println(List.class.getMethod("add", Object.class).invoke(list, "element"));
        out.println(Integer.class.getField("MAX_VALUE").get(null));
        out.println(EnumSet.allOf(TimeUnit.class));
        out.println(new AtomicBoolean().compareAndSet(false, true));
        out.println(new AtomicReference<>().compareAndSet(null, list));
    }
}
