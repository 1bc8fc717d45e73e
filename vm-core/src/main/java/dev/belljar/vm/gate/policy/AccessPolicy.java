package dev.belljar.vm.gate.policy;

/** Decides each request before the gate acts on it. It is asked on the requesting thread, by many at once. */
public interface AccessPolicy {
    /** The policy of an ordinary run. */
    static AccessPolicy allowAll() {
        return AllowAll.INSTANCE;
    }

    boolean allows(Access access);

    /** Whether every request is allowed unseen, which spares the gate from resolving links. */
    default boolean isUnrestricted() {
        return false;
    }

    /** The message for a refused request, which names what would allow it. */
    default String explainDenial(Access access) {
        return "The sandbox does not let this program " + access.describe() + "; it needs " + access.grant();
    }

    /** Throws {@link DeniedException} unless the request is allowed. */
    default void check(Access access) {
        if (!allows(access)) {
            throw new DeniedException(explainDenial(access));
        }
    }
}
