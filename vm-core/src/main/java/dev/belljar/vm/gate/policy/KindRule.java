package dev.belljar.vm.gate.policy;

/** Allows every request of one kind. */
record KindRule(Class<? extends Access> kind) implements Rule {
    @Override
    public boolean covers(Access access) {
        return kind.isInstance(access);
    }
}
