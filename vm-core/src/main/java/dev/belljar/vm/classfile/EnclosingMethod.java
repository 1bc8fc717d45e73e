package dev.belljar.vm.classfile;

import org.jspecify.annotations.Nullable;

/** Where a local or anonymous class is declared (JVMS 4.7.7). An initializer has no name and no descriptor. */
public record EnclosingMethod(
        int classIndex, @Nullable String name, @Nullable String descriptor) {}
