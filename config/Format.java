import com.palantir.javaformat.java.Formatter;
import com.palantir.javaformat.java.FormatterException;
import com.palantir.javaformat.java.ImportOrderer;
import com.palantir.javaformat.java.JavaFormatterOptions;
import com.palantir.javaformat.java.JavaFormatterOptions.Style;
import com.palantir.javaformat.java.RemoveUnusedImports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs palantir-java-format over files and folders: {@code Format (check | apply) PATH...}. */
final class Format {
    private static final Formatter FORMATTER = Formatter.createFormatter(
            JavaFormatterOptions.builder().style(Style.PALANTIR).build());

    private Format() {}

    public static void main(String[] args) throws IOException {
        boolean apply = args[0].equals("apply");
        List<Path> sources = new ArrayList<>();
        for (String root : List.of(args).subList(1, args.length)) {
            try (Stream<Path> files = Files.walk(Path.of(root))) {
                files.filter(Format::isSource).forEach(sources::add);
            }
        }
        if (sources.parallelStream().filter(file -> !format(file, apply)).count() > 0) {
            System.err.println("To format the sources, run: mvn -N process-sources -Dformat.mode=apply");
            System.exit(1);
        }
    }

    private static boolean isSource(Path file) {
        return file.toString().endsWith(".java") && !file.toString().contains("/target/");
    }

    /** Returns whether the file is now in good form. */
    private static boolean format(Path file, boolean apply) {
        try {
            String source = Files.readString(file);
            String tidied =
                    ImportOrderer.reorderImports(RemoveUnusedImports.removeUnusedImports(source), Style.PALANTIR);
            String formatted = FORMATTER.formatSource(tidied);
            if (formatted.equals(source)) {
                return true;
            }
            if (apply) {
                Files.writeString(file, formatted);
            } else {
                System.err.println(file + ": not formatted");
            }
            return apply;
        } catch (IOException | FormatterException e) {
            System.err.println(file + ": " + e.getMessage());
            return false;
        }
    }
}
