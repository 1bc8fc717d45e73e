package dev.belljar.vm.natives.reflect;

import dev.belljar.vm.classfile.ConstantPool;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.linking.MethodLookup;
import dev.belljar.vm.linking.Resolver;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import org.jspecify.annotations.Nullable;

/** The constant pool as reflection sees it. Its {@code constantPoolOop} is the mirror of the class. */
@NativesOf("jdk/internal/reflect/ConstantPool")
final class ConstantPoolNatives {
    private ConstantPoolNatives() {}

    @Native
    static int getSize0(@Ref long self, GuestClass owner) {
        return owner.classFile().pool().size();
    }

    @Native
    static byte getTagAt0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        return (byte) inBounds(thread, owner, index).tag(index);
    }

    @Native
    static int getIntAt0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        return checked(thread, owner, index, ConstantPool.INTEGER).intBits(index);
    }

    @Native
    static long getLongAt0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        return checked(thread, owner, index, ConstantPool.LONG).longBits(index);
    }

    @Native
    static float getFloatAt0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        return Float.intBitsToFloat(
                checked(thread, owner, index, ConstantPool.FLOAT).intBits(index));
    }

    @Native
    static double getDoubleAt0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        return Double.longBitsToDouble(
                checked(thread, owner, index, ConstantPool.DOUBLE).longBits(index));
    }

    @Native
    static String getUTF8At0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        return checked(thread, owner, index, ConstantPool.UTF8).utf8(index);
    }

    @Native
    static @Ref long getStringAt0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        return thread.vm()
                .strings()
                .intern(
                        thread,
                        checked(thread, owner, index, ConstantPool.STRING).string(index));
    }

    @Native
    static GuestClass getClassAt0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        checked(thread, owner, index, ConstantPool.CLASS);
        return Resolver.resolveClass(thread, owner, index);
    }

    @Native
    static @Nullable GuestClass getClassAtIfLoaded0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        return thread.vm()
                .loading()
                .findLoaded(
                        owner.loader(),
                        checked(thread, owner, index, ConstantPool.CLASS).className(index));
    }

    @Native
    static int getClassRefIndexAt0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        return checkedMember(thread, owner, index).memberClassIndex(index);
    }

    @Native
    static int getNameAndTypeRefIndexAt0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        return checked(
                        thread,
                        owner,
                        index,
                        ConstantPool.FIELD_REF,
                        ConstantPool.METHOD_REF,
                        ConstantPool.INTERFACE_METHOD_REF,
                        ConstantPool.INVOKE_DYNAMIC)
                .nameAndTypeIndex(index);
    }

    @Native
    static @Ref long getNameAndTypeRefInfoAt0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        ConstantPool pool = checked(thread, owner, index, ConstantPool.NAME_AND_TYPE);
        return GuestStrings.toGuestArray(thread, new String[] {pool.nameIn(index), pool.descriptorIn(index)});
    }

    @Native
    static @Ref long getMemberRefInfoAt0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        ConstantPool pool = checkedMember(thread, owner, index);
        return GuestStrings.toGuestArray(thread, new String[] {
            pool.className(pool.memberClassIndex(index)), pool.memberName(index), pool.memberDescriptor(index)
        });
    }

    @Native
    static @Ref long getMethodAt0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        ConstantPool pool = checked(thread, owner, index, ConstantPool.METHOD_REF, ConstantPool.INTERFACE_METHOD_REF);
        GuestMethod method = MethodLookup.find(
                Resolver.resolveReferencedClass(thread, owner, index),
                pool.memberName(index),
                pool.memberDescriptor(index));
        int slot = method == null ? -1 : method.owner().members().methods().indexOf(method);
        if (method == null || slot < 0) {
            throw Throwables.create(thread, "java/lang/RuntimeException", "Unable to look up method in target class");
        }
        return ReflectedMembers.newExecutable(thread, method.owner(), slot);
    }

    @Native
    static @Ref long getFieldAt0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        ConstantPool pool = checked(thread, owner, index, ConstantPool.FIELD_REF);
        GuestField field = MethodLookup.findField(
                Resolver.resolveReferencedClass(thread, owner, index),
                pool.memberName(index),
                pool.memberDescriptor(index));
        if (field == null) {
            throw Throwables.create(thread, "java/lang/RuntimeException", "Unable to look up field in target class");
        }
        return ReflectedMembers.newField(
                thread, field.owner(), field.owner().members().fields().indexOf(field));
    }

    @Native
    static @Ref long getMethodAtIfLoaded0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        int classIndex = getClassRefIndexAt0(thread, self, owner, index);
        return getClassAtIfLoaded0(thread, self, owner, classIndex) == null
                ? 0
                : getMethodAt0(thread, self, owner, index);
    }

    @Native
    static @Ref long getFieldAtIfLoaded0(GuestThread thread, @Ref long self, GuestClass owner, int index) {
        int classIndex = getClassRefIndexAt0(thread, self, owner, index);
        return getClassAtIfLoaded0(thread, self, owner, classIndex) == null
                ? 0
                : getFieldAt0(thread, self, owner, index);
    }

    /** The class's pool, once the entry is known to have one of the tags. */
    static ConstantPool checked(GuestThread thread, GuestClass owner, int index, int... tags) {
        ConstantPool pool = inBounds(thread, owner, index);
        for (int tag : tags) {
            if (pool.tag(index) == tag) {
                return pool;
            }
        }
        throw Throwables.create(thread, "java/lang/IllegalArgumentException", "Wrong type at constant pool index");
    }

    private static ConstantPool checkedMember(GuestThread thread, GuestClass owner, int index) {
        return checked(
                thread,
                owner,
                index,
                ConstantPool.FIELD_REF,
                ConstantPool.METHOD_REF,
                ConstantPool.INTERFACE_METHOD_REF);
    }

    private static ConstantPool inBounds(GuestThread thread, GuestClass owner, int index) {
        ConstantPool pool = owner.classFile().pool();
        if (index <= 0 || index >= pool.size()) {
            throw Throwables.create(thread, "java/lang/IllegalArgumentException", "Constant pool index out of bounds");
        }
        return pool;
    }
}
