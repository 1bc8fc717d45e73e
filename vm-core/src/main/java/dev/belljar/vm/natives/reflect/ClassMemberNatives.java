package dev.belljar.vm.natives.reflect;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.Attributes;
import dev.belljar.vm.classfile.EnclosingMethod;
import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.classfile.RecordComponent;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.linking.Resolver;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a class declares: its members, annotations and generic signature. */
@NativesOf("java/lang/Class")
final class ClassMemberNatives {
    private ClassMemberNatives() {}

    @Native
    static @Ref long getDeclaredFields0(GuestThread thread, GuestClass self, boolean publicOnly) {
        thread.vm().initializer().link(thread, self);
        List<GuestField> fields = self.members().fields();
        long[] found = new long[fields.size()];
        int count = 0;
        for (int slot = 0; slot < found.length; slot++) {
            if (!publicOnly || (fields.get(slot).accessFlags() & AccessFlags.PUBLIC) != 0) {
                found[count++] = ReflectedMembers.newField(thread, self, slot);
            }
        }
        return GuestArrays.newInstances(thread, ReflectedMembers.FIELD, Arrays.copyOf(found, count));
    }

    @Native
    static @Ref long getDeclaredMethods0(GuestThread thread, GuestClass self, boolean publicOnly) {
        return executables(thread, self, publicOnly, false);
    }

    @Native
    static @Ref long getDeclaredConstructors0(GuestThread thread, GuestClass self, boolean publicOnly) {
        return executables(thread, self, publicOnly, true);
    }

    private static @Ref long executables(
            GuestThread thread, GuestClass type, boolean publicOnly, boolean constructors) {
        thread.vm().initializer().link(thread, type);
        List<GuestMethod> methods = type.members().methods();
        long[] found = new long[methods.size()];
        int count = 0;
        for (int slot = 0; slot < found.length; slot++) {
            GuestMethod method = methods.get(slot);
            if (method.isConstructor() == constructors
                    && !method.name().equals(MethodInfo.CLASS_INITIALIZER)
                    && (!publicOnly || method.is(AccessFlags.PUBLIC))) {
                found[count++] = ReflectedMembers.newExecutable(thread, type, slot);
            }
        }
        return GuestArrays.newInstances(
                thread,
                constructors ? ReflectedMembers.CONSTRUCTOR : ReflectedMembers.METHOD,
                Arrays.copyOf(found, count));
    }

    @Native
    static @Ref long getRecordComponents0(GuestThread thread, GuestClass self) {
        List<RecordComponent> components = hasFile(self) ? self.classFile().recordComponents() : null;
        if (components == null) {
            return 0;
        }
        long[] found = new long[components.size()];
        for (int i = 0; i < found.length; i++) {
            found[i] = ReflectedMembers.newRecordComponent(thread, self, components.get(i));
        }
        return GuestArrays.newInstances(thread, "java/lang/reflect/RecordComponent", found);
    }

    @Native
    static @Ref long getRawAnnotations(GuestThread thread, GuestClass self) {
        return hasFile(self)
                ? ReflectedMembers.rawBytes(thread, self.classFile().attributes(), Attributes.ANNOTATIONS)
                : 0;
    }

    @Native
    static @Ref long getRawTypeAnnotations(GuestThread thread, GuestClass self) {
        return hasFile(self)
                ? ReflectedMembers.rawBytes(thread, self.classFile().attributes(), Attributes.TYPE_ANNOTATIONS)
                : 0;
    }

    @Native
    static @Nullable String getGenericSignature0(GuestClass self) {
        return hasFile(self) ? self.classFile().attributes().signature() : null;
    }

    @Native
    static @Ref long getEnclosingMethod0(GuestThread thread, GuestClass self) {
        EnclosingMethod enclosing = hasFile(self) ? self.classFile().enclosingMethod() : null;
        if (enclosing == null) {
            return 0;
        }
        return GuestArrays.newObjects(
                thread,
                Resolver.resolveClass(thread, self, enclosing.classIndex()).mirror(),
                GuestStrings.toGuestOrNull(thread, enclosing.name()),
                GuestStrings.toGuestOrNull(thread, enclosing.descriptor()));
    }

    @Native
    static @Ref long getConstantPool(GuestThread thread, GuestClass self) {
        if (!hasFile(self)) {
            return 0;
        }
        long pool = thread.vm()
                .heap()
                .newInstance(thread, thread.vm().bootClass(thread, "jdk/internal/reflect/ConstantPool"));
        Fields.setReference(thread, pool, "constantPoolOop", self.mirror());
        return pool;
    }

    private static boolean hasFile(GuestClass type) {
        return !type.isArray() && !type.isPrimitive();
    }
}
