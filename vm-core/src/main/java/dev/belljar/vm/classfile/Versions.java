package dev.belljar.vm.classfile;

import org.jspecify.annotations.Nullable;

/** The major versions at which the rules for class files change. */
public final class Versions {
    public static final int OLDEST = 45;
    public static final int JAVA_1_4 = 48;
    public static final int JAVA_5 = 49;
    public static final int JAVA_6 = 50;
    public static final int JAVA_7 = 51;
    public static final int JAVA_8 = 52;
    public static final int JAVA_9 = 53;
    public static final int JAVA_11 = 55;
    public static final int JAVA_12 = 56;
    public static final int JAVA_16 = 60;
    public static final int JAVA_17 = 61;
    public static final int NEWEST = 69;

    private static final int PREVIEW_MINOR = 0xFFFF;

    private Versions() {}

    static void check(String className, int major, int minor, boolean previewEnabled) {
        String problem = problem(className, major, minor, previewEnabled);
        if (problem != null) {
            throw new ClassFileException("java/lang/UnsupportedClassVersionError", problem);
        }
    }

    private static @Nullable String problem(String name, int major, int minor, boolean previewEnabled) {
        if (major >= OLDEST && major <= NEWEST && (major < JAVA_12 || minor == 0)) {
            return null;
        }
        String version = "(class file version " + major + "." + minor + ")";
        String limit = "version of the Java Runtime only recognizes ";
        if (major < OLDEST) {
            return name + " " + version + " was compiled with an invalid major version";
        }
        if (major > NEWEST) {
            return name + " has been compiled by a more recent version of the Java Runtime " + version + ", this "
                    + limit + "class file versions up to " + NEWEST + ".0";
        }
        if (minor != PREVIEW_MINOR) {
            return name + " " + version + " was compiled with an invalid non-zero minor version";
        }
        if (major != NEWEST) {
            return name + " " + version + " was compiled with preview features that are unsupported. This " + limit
                    + "preview features for class file version " + NEWEST + "." + PREVIEW_MINOR;
        }
        return previewEnabled
                ? null
                : "Preview features are not enabled for " + name + " " + version
                        + ". Try running with '--enable-preview'";
    }
}
