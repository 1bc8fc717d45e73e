package dev.belljar.vm.classfile;

/** One row of a LocalVariableTable. The range excludes {@code endBci}. */
public record LocalVariable(int startBci, int endBci, String name, String descriptor, int slot) {}
