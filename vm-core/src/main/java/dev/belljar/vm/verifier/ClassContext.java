package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.ConstantPool;

/** What the methods of one class share while they are verified. */
final class ClassContext {
    final ClassFile file;
    final ConstantPool pool;
    final Budget budget = new Budget();
    final TypeTable types;
    final Subtyping subtyping;
    final Frame frame;
    final MemberEffects members;

    ClassContext(ClassFile file, boolean hidden, TypeHierarchy hierarchy) {
        this.file = file;
        this.pool = file.pool();
        this.types = new TypeTable(file, hidden, budget);
        this.subtyping = new Subtyping(types, hierarchy, budget);
        this.frame = new Frame(types, subtyping, budget);
        this.members = new MemberEffects(file, types, subtyping, frame, budget);
    }
}
