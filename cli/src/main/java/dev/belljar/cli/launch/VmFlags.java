package dev.belljar.cli.launch;

import dev.belljar.api.Belljar;
import dev.belljar.api.BelljarBuilder;
import dev.belljar.api.Engine;
import dev.belljar.api.ModuleOption;
import dev.belljar.api.Topic;
import dev.belljar.cli.support.UserError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each VM option its meaning. An option arrives as one word, with any value attached. */
final class VmFlags {
    private static final String CLASS_PATH = "java.class.path";
    private static final String DEFAULT_STRESS_INTERVAL = "256k";
    private static final List<String> UNSUPPORTED = List.of(
            "-javaagent:",
            "-agentlib:",
            "-agentpath:",
            "-Xrun",
            "-Xbootclasspath",
            "-splash:",
            "-XshowSettings",
            "-Xinternalversion",
            "-fullversion",
            "--full-version",
            "--dry-run",
            "--finalization",
            "--list-modules",
            "--describe-module",
            "--validate-modules",
            "--show-module-resolution");
    private static final List<String> BELLJAR_ONLY =
            List.of("--stats", "--gc-stress", "-Xlog", "-Xint", "-Xcomp", "-XX:ReservedCodeCacheSize");
    /** HotSpot's tuning flags, and its ways to turn verification off. */
    private static final List<String> IGNORED = List.of(
            "-XX:",
            "-Xms",
            "-Xmn",
            "-Xbatch",
            "-Xrs",
            "-Xnoclassgc",
            "-Xverify:",
            "-noverify",
            "-Xloggc:",
            "-Xdiag",
            "-Xdebug",
            "-verbose:jni",
            "-verbose:module");

    private final BelljarBuilder builder = Belljar.builder();
    private final SandboxFlags sandbox = new SandboxFlags(builder);
    private final LogFlags log = new LogFlags(builder);
    private final List<String> reported = new ArrayList<>();
    private final List<String> ignored = new ArrayList<>();
    private Engine engine = Engine.MIXED;
    private @Nullable String classPath;
    private @Nullable String statisticsFile;
    private boolean heapIsSet;

    VmFlags(@Nullable String classPathVariable) {
        classPath = classPathVariable == null ? null : ClassPaths.expand(classPathVariable);
    }

    /** Whether the option's value may also come as the next word. */
    static boolean takesValue(String name) {
        return SandboxFlags.VALUED.contains(name)
                || name.equals("--stats")
                || name.equals("--sun-misc-unsafe-memory-access")
                || moduleOption(name) != null;
    }

    /** Whether another JVM would refuse the option, or be held back by it in a comparison. */
    static boolean isBelljarOnly(String option) {
        return startsWithAny(option, BELLJAR_ONLY) || SandboxFlags.isOne(option);
    }

    void setClassPath(String path) {
        classPath = ClassPaths.expand(path);
    }

    void add(String option) {
        try {
            if (!sandbox.add(option) && !addPlain(option) && !addNamed(option) && !addPrefixed(option)) {
                ignoreOrRefuse(option);
            }
        } catch (IllegalArgumentException e) {
            throw new UserError(option + ": " + e.getMessage());
        }
        reported.add(option);
    }

    SandboxFlags sandbox() {
        return sandbox;
    }

    Engine engine() {
        return engine;
    }

    @Nullable
    String statisticsFile() {
        return statisticsFile;
    }

    /** What the user should be told before the run. */
    List<String> notes() {
        return ignored.isEmpty() ? List.of() : List.of("ignoring HotSpot options: " + String.join(" ", ignored));
    }

    boolean hasClassPath() {
        return classPath != null;
    }

    /** Empty means the working directory, unless there is a main module. */
    String classPath() {
        return classPath == null ? "" : classPath;
    }

    /** Opens the log, so it is called once. */
    BelljarBuilder toBuilder() {
        sandbox.finish();
        if (!heapIsSet && !sandbox.sandboxed()) {
            // The host's own limit is a quarter of the machine's or container's memory, which is java's default.
            builder.maxHeapBytes(Runtime.getRuntime().maxMemory());
        }
        return builder.property(CLASS_PATH, classPath())
                .engine(engine)
                .logTo(log.open())
                .reportedOptions(reported);
    }

    private void setHeap(String size) {
        builder.maxHeapBytes(Sizes.parse(size));
        heapIsSet = true;
    }

    private void setUnsafeAccess(String mode) {
        if (!List.of("allow", "warn", "debug", "deny").contains(mode)) {
            throw new IllegalArgumentException("'" + mode + "' is not allow, warn, debug or deny");
        }
        builder.property("sun.misc.unsafe.memory.access", mode);
    }

    private boolean addPlain(String option) {
        switch (option) {
            case "-Xint" -> engine = Engine.INTERPRETED;
            case "-Xmixed" -> engine = Engine.MIXED;
            case "-Xcomp" -> engine = Engine.COMPILED;
            case "-verbose", "-verbose:class" -> builder.log(Topic.CLASS_LOAD);
            case "-verbose:gc" -> builder.log(Topic.GC);
            case "-Xcheck:jni" -> builder.checkJni();
            case "--enable-preview" -> builder.enablePreview();
            case "--gc-stress" -> builder.gcStressBytes(Sizes.parse(DEFAULT_STRESS_INTERVAL));
            case "-esa", "-enablesystemassertions" -> builder.assertions("-esa");
            case "-dsa", "-disablesystemassertions" -> builder.assertions("-dsa");
            // The start script acts on -Xshare, before the host starts.
            case "-server", "-client", "-Xshare:off", "-Xshare:auto", "-Xshare:on" -> {}
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Options of the form name=value. */
    private boolean addNamed(String option) {
        String[] parts = option.split("=", 2);
        if (parts.length < 2) {
            return false;
        }
        String value = parts[1];
        switch (parts[0]) {
            case "--stats" -> statisticsFile = value;
            case "--gc-stress" -> builder.gcStressBytes(Sizes.parse(value));
            case "--sun-misc-unsafe-memory-access" -> setUnsafeAccess(value);
            case "-XX:MaxHeapSize" -> setHeap(value);
            case "-XX:ReservedCodeCacheSize" -> builder.codeCacheBytes(Sizes.parse(value));
            case "-XX:MaxDirectMemorySize" ->
                builder.property("sun.nio.MaxDirectMemorySize", Long.toString(Sizes.parse(value)));
            case "-D" + CLASS_PATH -> classPath = value;
            default -> {
                ModuleOption moduleOption = moduleOption(parts[0]);
                if (moduleOption == null) {
                    return false;
                }
                builder.moduleOption(moduleOption, value);
            }
        }
        return true;
    }

    private boolean addPrefixed(String option) {
        if (option.startsWith("-D")) {
            String[] parts = option.substring(2).split("=", 2);
            builder.property(parts[0], parts.length < 2 ? "" : parts[1]);
            return true;
        }
        if (option.startsWith("-Xmx")) {
            setHeap(option.substring(4));
            return true;
        }
        if (option.startsWith("-Xss")) {
            builder.stackBytes(Sizes.parse(option.substring(4)));
            return true;
        }
        String name = option.split(":", 2)[0];
        String detail = option.substring(name.length());
        switch (name) {
            case "-ea", "-enableassertions" -> builder.assertions("-ea" + detail);
            case "-da", "-disableassertions" -> builder.assertions("-da" + detail);
            case "-Xlog" -> {
                if (!log.add(option)) {
                    ignored.add(option);
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void ignoreOrRefuse(String option) {
        if (startsWithAny(option, UNSUPPORTED)) {
            throw new UserError(option + " is not supported");
        }
        if (!startsWithAny(option, IGNORED)) {
            throw new UserError("unknown option " + option + " (belljar --help lists the options)");
        }
        ignored.add(option);
    }

    private static boolean startsWithAny(String option, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (option.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable ModuleOption moduleOption(String name) {
        for (ModuleOption option : ModuleOption.values()) {
            if (option.flag().equals(name)) {
                return option;
            }
        }
        return null;
    }
}
