package dev.belljar.binder;

/** The types of vm-core that the processor reads and writes. It is built first, so it knows them by name only. */
final class VmNames {
    static final String BINDING_PACKAGE = "dev.belljar.vm.natives.binding";
    static final String NATIVES_OF = BINDING_PACKAGE + ".NativesOf";
    static final String NATIVE = BINDING_PACKAGE + ".Native";
    static final String REPLACES = BINDING_PACKAGE + ".Replaces";
    static final String REF = BINDING_PACKAGE + ".Ref";
    static final String NATIVE_TABLE = BINDING_PACKAGE + ".NativeTable";
    static final String NATIVE_FAILURES = BINDING_PACKAGE + ".NativeFailures";
    static final String GUEST_THREAD = "dev.belljar.vm.threads.GuestThread";
    static final String GUEST_CLASS = "dev.belljar.vm.metadata.GuestClass";
    static final String GUEST_STRINGS = "dev.belljar.vm.heap.GuestStrings";
    static final String MEMORY = "dev.belljar.vm.heap.Memory";
    static final String MIRRORS = "dev.belljar.vm.heap.Mirrors";
    static final String NULLABLE = "org.jspecify.annotations.Nullable";

    private VmNames() {}
}
