package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.ClassFile;

/** The entry point of bytecode verification. */
public final class Verifier {
    private Verifier() {}

    public static void verify(ClassFile file, TypeHierarchy hierarchy) {}
}
