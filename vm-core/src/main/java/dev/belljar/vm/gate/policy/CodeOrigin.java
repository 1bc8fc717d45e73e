package dev.belljar.vm.gate.policy;

import java.security.cert.Certificate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where some code came from and who signed it: what sets one protection domain apart from another. */
public record CodeOrigin(@Nullable String location, List<Certificate> signers) {
    /** The origin of code that was defined without one. Only a grant to everyone applies to it. */
    public static final CodeOrigin UNKNOWN = new CodeOrigin(null, List.of());

    String describe() {
        return location == null ? "code of unknown origin" : "code from " + location;
    }
}
