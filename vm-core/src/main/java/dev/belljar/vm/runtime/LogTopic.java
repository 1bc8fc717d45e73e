package dev.belljar.vm.runtime;

/** What a VM can be asked to log. */
public enum LogTopic {
    GC,
    JIT,
    CLASS_LOAD
}
