package dev.belljar.vm.classfile;

import org.jspecify.annotations.Nullable;

/** One row of InnerClasses (JVMS 4.7.6). Only a member class has an outer class; for the others its index is 0. */
public record InnerClass(
        int innerClassIndex, int outerClassIndex, @Nullable String simpleName, int accessFlags) {}
