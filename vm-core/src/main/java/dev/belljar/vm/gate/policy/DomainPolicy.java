package dev.belljar.vm.gate.policy;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Allows what all code has been granted, and beyond that what the policy file gives every domain on the stack. */
public final class DomainPolicy implements AccessPolicy {
    private final AccessPolicy common;
    private final PolicyFile file;
    private final Callers callers;
    private final Map<CodeOrigin, List<Rule>> rulesByOrigin = Collections.synchronizedMap(new WeakHashMap<>());

    /** The VM's view of who is asking. */
    public interface Callers {
        /**
         * The origins of the code on the current thread's stack down to the caller of a {@code doPrivileged}, or else
         * with those that the thread inherited. The JDK's own code has none.
         */
        Collection<CodeOrigin> origins();
    }

    public DomainPolicy(AccessPolicy common, PolicyFile file, Callers callers) {
        this.common = common;
        this.file = file;
        this.callers = callers;
    }

    @Override
    public boolean allows(Access access) {
        return common.allows(access) || lacking(access) == null;
    }

    @Override
    public String explainDenial(Access access) {
        return "The policy does not let "
                + Objects.requireNonNullElse(lacking(access), CodeOrigin.UNKNOWN)
                        .describe() + " " + access.describe() + "; it needs permission " + access.permission();
    }

    // The library runs some requests on threads of its own, so a stack without domains is not taken as trusted.
    private @Nullable CodeOrigin lacking(Access access) {
        Collection<CodeOrigin> origins = callers.origins();
        for (CodeOrigin origin : origins.isEmpty() ? List.of(CodeOrigin.UNKNOWN) : origins) {
            if (!Rule.anyCovers(rulesByOrigin.computeIfAbsent(origin, file::rulesFor), access)) {
                return origin;
            }
        }
        return null;
    }
}
