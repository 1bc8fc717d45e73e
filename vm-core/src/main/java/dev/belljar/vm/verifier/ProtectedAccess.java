package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.ConstantPool;
import dev.belljar.vm.classfile.MemberInfo;
import dev.belljar.vm.verifier.TypeHierarchy.LoadedClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A protected member that a superclass declares in another package may be used only on an instance of the current class
 * (JVMS 4.10.1.8).
 */
final class ProtectedAccess {
    private static final byte UNKNOWN = 0;
    private static final byte FREE = 1;
    private static final byte RESTRICTED = 2;

    private final ConstantPool pool;
    private final TypeTable types;
    private final Subtyping subtyping;
    private final Budget budget;
    private final byte[] verdictsByPoolIndex;

    ProtectedAccess(ConstantPool pool, TypeTable types, Subtyping subtyping, Budget budget) {
        this.pool = pool;
        this.types = types;
        this.subtyping = subtyping;
        this.budget = budget;
        this.verdictsByPoolIndex = new byte[pool.size()];
    }

    void check(int memberIndex, int owner, int receiver) {
        if (receiver == types.current) {
            return;
        }
        if (verdictsByPoolIndex[memberIndex] == UNKNOWN) {
            verdictsByPoolIndex[memberIndex] = isRestricted(memberIndex, owner) ? RESTRICTED : FREE;
        }
        if (verdictsByPoolIndex[memberIndex] == RESTRICTED && !mayUse(memberIndex, owner, receiver)) {
            throw types.mismatch("Bad access to protected data", receiver, types.current);
        }
    }

    private boolean mayUse(int memberIndex, int owner, int receiver) {
        if (Types.isArray(receiver)
                && owner == types.object
                && pool.memberName(memberIndex).equals("clone")) {
            return true;
        }
        // An interface does not get at Object's protected methods just because every object fits it.
        return (receiver != types.object || subtyping.inferring) && subtyping.isAssignable(receiver, types.current);
    }

    private boolean isRestricted(int memberIndex, int owner) {
        if (!subtyping.namesSuperclass(owner)) {
            return false;
        }
        LoadedClass current = subtyping.load(types.current);
        LoadedClass named = subtyping.load(owner);
        if (!subtyping.isSubclass(current, named)) {
            return false;
        }
        for (LoadedClass at = named; at != null; at = at.superclass()) {
            MemberInfo member = declaration(at.classFile(), memberIndex);
            if (member != null) {
                return (member.accessFlags() & AccessFlags.PROTECTED) != 0 && !current.isInSameRuntimePackage(at);
            }
        }
        return false;
    }

    /** The member of a class that has the name and descriptor of a pool entry. */
    @Nullable
    MemberInfo declaration(ClassFile holder, int memberIndex) {
        List<? extends MemberInfo> members =
                pool.tag(memberIndex) == ConstantPool.FIELD_REF ? holder.fields() : holder.methods();
        budget.spend(members.size());
        String name = pool.memberName(memberIndex);
        for (MemberInfo member : members) {
            if (member.name().equals(name) && member.descriptor().equals(pool.memberDescriptor(memberIndex))) {
                return member;
            }
        }
        return null;
    }
}
