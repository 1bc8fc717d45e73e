package dev.belljar.vm.gate.policy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The grants of a file in the JDK's classic policy syntax. It does not change. */
public final class PolicyFile {
    private final List<Grant> grants;

    /** The rules for code that is in the code base, if there is one, and that all the signers signed. */
    record Grant(@Nullable CodeBase codeBase, List<Certificate> signers, List<Rule> rules) {}

    PolicyFile(List<Grant> grants) {
        this.grants = List.copyOf(grants);
    }

    /** Reads a UTF-8 file. {@code properties} gives the values for {@code ${name}}, or null. */
    public static PolicyFile read(Path file, Function<String, @Nullable String> properties) throws IOException {
        return new PolicyParser(file, Files.readString(file), properties).parse();
    }

    List<Rule> rulesFor(CodeOrigin origin) {
        CodeBase location = locate(origin);
        Stream<Rule> granted = grants.stream()
                .filter(grant -> grant.codeBase() == null
                        || (location != null && grant.codeBase().includes(location)))
                .filter(grant -> origin.signers().containsAll(grant.signers()))
                .flatMap(grant -> grant.rules().stream());
        return Stream.concat(granted, location == null ? Stream.of() : location.ownFiles())
                .toList();
    }

    private static @Nullable CodeBase locate(CodeOrigin origin) {
        try {
            return origin.location() == null ? null : CodeBase.at(origin.location(), FileRule.Reach.ITSELF);
        } catch (IllegalArgumentException _) {
            // No code base can name such a place.
            return null;
        }
    }
}
