package dev.belljar.vm.natives.lang;

import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestException;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The natives of {@code Class} that concern types. Those that concern members belong to reflection. */
@NativesOf("java/lang/Class")
final class ClassNatives {
    private ClassNatives() {}

    @Native
    static void registerNatives() {}

    @Native
    static GuestClass forName0(
            GuestThread thread, String name, boolean initialize, @Ref long loader, @Ref long caller) {
        Vm vm = thread.vm();
        if (name.indexOf('/') >= 0) {
            throw notFound(thread, name);
        }
        String internalName = name.replace('.', '/');
        GuestClass type = Descriptors.isValidClassName(internalName)
                ? vm.loading().loadOrNull(thread, vm.loading().loaders().of(thread, loader), internalName)
                : null;
        if (type == null) {
            throw notFound(thread, internalName);
        }
        if (initialize) {
            vm.initializer().initialize(thread, type);
        }
        return type;
    }

    private static GuestException notFound(GuestThread thread, String name) {
        return Throwables.create(thread, "java/lang/ClassNotFoundException", name);
    }

    @Native
    static GuestClass getPrimitiveClass(GuestThread thread, String name) {
        return thread.vm()
                .core()
                .primitive(
                        switch (name) {
                            case "boolean" -> 'Z';
                            case "long" -> 'J';
                            default -> Character.toUpperCase(name.charAt(0));
                        });
    }

    @Native
    static boolean isInstance(GuestClass self, @Ref long object) {
        return self.isInstance(object);
    }

    @Native
    static boolean isAssignableFrom(GuestClass self, GuestClass other) {
        return other.isSubtypeOf(self);
    }

    @Native
    static @Ref long initClassName(GuestThread thread, GuestClass self) {
        long name = thread.vm().strings().intern(thread, self.javaName());
        Fields.setReference(thread, self.mirror(), "name", name);
        return name;
    }

    @Native
    static @Nullable GuestClass getSuperclass(GuestClass self) {
        return self.isInterface() ? null : self.superclass();
    }

    @Native
    static @Ref long getInterfaces0(GuestThread thread, GuestClass self) {
        return Mirrors.toGuestArray(thread, self.interfaces());
    }

    @Native
    static boolean isHidden(GuestClass self) {
        return self.isHidden();
    }

    @Native
    static boolean isRecord0(GuestClass self) {
        return self.isRecord();
    }

    @Native
    static int getClassFileVersion0(GuestClass self) {
        if (self.isPrimitive() || self.isArray()) {
            return self.vm().core().object().classFile().majorVersion();
        }
        return self.classFile().minorVersion() << 16 | self.classFile().majorVersion();
    }

    @Native
    static int getClassAccessFlagsRaw0(GuestClass self) {
        return self.isArray() ? 0 : self.accessFlags();
    }

    @Native
    static boolean desiredAssertionStatus0(GuestThread thread, GuestClass type) {
        List<String> options = thread.vm().options().assertionOptions();
        return !options.isEmpty()
                && !type.isPrimitive()
                && !type.isArray()
                && new AssertionOptions(options).enables(type);
    }
}
