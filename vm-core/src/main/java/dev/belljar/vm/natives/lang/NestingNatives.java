package dev.belljar.vm.natives.lang;

import dev.belljar.vm.classfile.EnclosingMethod;
import dev.belljar.vm.classfile.InnerClass;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.linking.AccessControl;
import dev.belljar.vm.linking.Resolver;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The natives of {@code Class} that follow its InnerClasses, nest and PermittedSubclasses attributes. */
@NativesOf("java/lang/Class")
final class NestingNatives {
    private NestingNatives() {}

    @Native
    static @Nullable GuestClass getDeclaringClass0(GuestThread thread, GuestClass self) {
        InnerClass row = self.innerClassRow();
        if (row == null) {
            return null;
        }
        if (row.outerClassIndex() != 0) {
            GuestClass outer = Resolver.resolveClass(thread, self, row.outerClassIndex());
            requireListed(thread, outer, self);
            return outer;
        }
        EnclosingMethod enclosing = self.classFile().enclosingMethod();
        if (enclosing != null) {
            requireListed(thread, Resolver.resolveClass(thread, self, enclosing.classIndex()), self);
        }
        return null;
    }

    @Native
    static @Ref long getSimpleBinaryName0(GuestThread thread, GuestClass self) {
        InnerClass row = self.innerClassRow();
        String name = row == null ? null : row.simpleName();
        return name == null ? 0 : thread.vm().strings().intern(thread, name);
    }

    @Native
    static @Ref long getDeclaredClasses0(GuestThread thread, GuestClass self) {
        List<GuestClass> members = new ArrayList<>();
        for (InnerClass row : self.innerClasses()) {
            if (names(thread, self, row.outerClassIndex(), self)) {
                GuestClass inner = Resolver.resolveClass(thread, self, row.innerClassIndex());
                requireListed(thread, self, inner);
                members.add(inner);
            }
        }
        return Mirrors.toGuestArray(thread, members);
    }

    private static void requireListed(GuestThread thread, GuestClass outer, GuestClass inner) {
        for (InnerClass row : outer.innerClasses()) {
            if (names(thread, outer, row.innerClassIndex(), inner)) {
                return;
            }
        }
        throw Throwables.create(
                thread,
                "java/lang/IncompatibleClassChangeError",
                outer + " and " + inner + " disagree on InnerClasses attribute");
    }

    private static boolean names(GuestThread thread, GuestClass from, int poolIndex, GuestClass type) {
        return poolIndex != 0
                && from.classFile().pool().className(poolIndex).equals(type.name())
                && Resolver.resolveClass(thread, from, poolIndex) == type;
    }

    @Native
    static GuestClass getNestHost0(GuestThread thread, GuestClass self) {
        return AccessControl.nestHost(thread, self);
    }

    @Native
    static @Ref long getNestMembers0(GuestThread thread, GuestClass self) {
        GuestClass host = AccessControl.nestHost(thread, self);
        List<GuestClass> members = new ArrayList<>(List.of(host));
        for (GuestClass member : loadable(
                thread, host, host.isHidden() ? List.of() : host.classFile().nestMembers())) {
            if (AccessControl.nestHost(thread, member) == host) {
                members.add(member);
            }
        }
        return Mirrors.toGuestArray(thread, members);
    }

    @Native
    static @Ref long getPermittedSubclasses0(GuestThread thread, GuestClass self) {
        List<String> names = self.classFile().permittedSubclasses();
        return names == null ? 0 : Mirrors.toGuestArray(thread, loadable(thread, self, names));
    }

    /** Those of the named classes that can be resolved. */
    private static List<GuestClass> loadable(GuestThread thread, GuestClass from, List<String> names) {
        List<GuestClass> classes = new ArrayList<>();
        for (String name : names) {
            try {
                GuestClass type = Resolver.accessibleClass(thread, from, name);
                if (!type.isArray()) {
                    classes.add(type);
                }
            } catch (GuestException e) {
                if (Throwables.isPending(thread, "java/lang/VirtualMachineError")) {
                    throw e;
                }
                thread.takePendingException();
            }
        }
        return classes;
    }
}
