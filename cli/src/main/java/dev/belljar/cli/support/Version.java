package dev.belljar.cli.support;

import java.util.Objects;

/** Which Belljar this is. */
public final class Version {
    private Version() {}

    /** The version in the jar's manifest, which loose class files do not have. */
    public static String current() {
        return Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unpackaged");
    }
}
