package dev.belljar.vm.gate.policy;

/** Allows everything. */
enum AllowAll implements AccessPolicy {
    INSTANCE;

    @Override
    public boolean allows(Access access) {
        return true;
    }

    @Override
    public boolean isUnrestricted() {
        return true;
    }
}
