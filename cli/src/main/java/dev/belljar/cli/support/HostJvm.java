package dev.belljar.cli.support;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds the commands that start the host JVM, or another Belljar like this one. */
public final class HostJvm {
    /** The property in which the start script names the boot image. */
    public static final String BOOT_IMAGE = "belljar.image";

    /** Set by the start script: the jars of a plain run, which is less than a subcommand has. */
    private static final String RUN_PATH = "belljar.runPath";

    private HostJvm() {}

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** The flags that this process's host was started with. */
    public static List<String> flags() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments();
    }

    public static List<String> belljar() {
        return belljar(flags());
    }

    public static List<String> belljar(List<String> hostFlags) {
        String classPath = System.getProperty(RUN_PATH, System.getProperty("java.class.path"));
        return join(List.of(java()), hostFlags, List.of("-cp", classPath, "dev.belljar.cli.Main"));
    }

    @SafeVarargs
    public static List<String> join(List<String>... parts) {
        List<String> words = new ArrayList<>();
        for (List<String> part : parts) {
            words.addAll(part);
        }
        return words;
    }
}
