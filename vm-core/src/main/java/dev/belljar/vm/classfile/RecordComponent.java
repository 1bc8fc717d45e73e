package dev.belljar.vm.classfile;

/** One component of a record class (JVMS 4.7.30). */
public record RecordComponent(String name, String descriptor, Attributes attributes) {}
