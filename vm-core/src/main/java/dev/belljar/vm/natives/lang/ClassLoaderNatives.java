package dev.belljar.vm.natives.lang;

import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.linking.AccessControl;
import dev.belljar.vm.loading.ClassLoading;
import dev.belljar.vm.loading.Definition;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

@NativesOf("java/lang/ClassLoader")
final class ClassLoaderNatives {
    /** The flags of {@code defineClass0}. */
    private static final int NESTMATE = 1;

    private static final int HIDDEN = 2;
    private static final int STRONG = 4;
    private static final int VM_ANNOTATIONS = 8;

    private ClassLoaderNatives() {}

    @Native
    static void registerNatives() {}

    @Native
    static GuestClass defineClass0(
            GuestThread thread,
            @Ref long loader,
            GuestClass lookup,
            @Nullable String name,
            @Ref long bytes,
            int offset,
            int length,
            @Ref long domain,
            boolean initialize,
            int flags,
            @Ref long classData) {
        Definition.Hidden hidden = (flags & HIDDEN) == 0
                ? null
                : new Definition.Hidden(
                        (flags & NESTMATE) == 0 ? null : AccessControl.nestHost(thread, lookup),
                        (flags & STRONG) != 0,
                        (flags & VM_ANNOTATIONS) != 0,
                        classData);
        GuestClass type =
                define(thread, loader, name, slice(thread, bytes, offset, length), domain, lookup.javaName(), hidden);
        if (initialize) {
            thread.vm().initializer().initialize(thread, type);
        } else {
            thread.vm().initializer().link(thread, type);
        }
        return type;
    }

    @Native
    static GuestClass defineClass1(
            GuestThread thread,
            @Ref long loader,
            @Nullable String name,
            @Ref long bytes,
            int offset,
            int length,
            @Ref long domain,
            @Nullable String source) {
        return define(thread, loader, name, slice(thread, bytes, offset, length), domain, source, null);
    }

    @Native
    static GuestClass defineClass2(
            GuestThread thread,
            @Ref long loader,
            @Nullable String name,
            @Ref long buffer,
            int offset,
            int length,
            @Ref long domain,
            @Nullable String source) {
        byte[] bytes = new byte[length];
        Memory.UNSAFE.copyMemory(
                null, Fields.getLong(thread, buffer, "address") + offset, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, length);
        return define(thread, loader, name, bytes, domain, source, null);
    }

    private static byte[] slice(GuestThread thread, @Ref long bytes, int offset, int length) {
        if (bytes == 0) {
            throw Throwables.nullPointer(thread);
        }
        if (offset < 0 || length < 0 || length > GuestArrays.length(bytes) - offset) {
            throw Throwables.create(
                    thread,
                    "java/lang/ArrayIndexOutOfBoundsException",
                    length < 0
                            ? null
                            : "Array region " + offset + ".." + ((long) offset + length) + " out of bounds for length "
                                    + GuestArrays.length(bytes));
        }
        return GuestArrays.toHostBytes(bytes, offset, length);
    }

    private static GuestClass define(
            GuestThread thread,
            @Ref long loader,
            @Nullable String name,
            byte[] bytes,
            @Ref long domain,
            @Nullable String source,
            Definition.@Nullable Hidden hidden) {
        ClassLoading loading = thread.vm().loading();
        return loading.define(
                thread,
                new Definition(
                        loading.loaders().of(thread, loader),
                        name == null ? null : name.replace('.', '/'),
                        bytes,
                        domain,
                        source,
                        hidden));
    }

    @Native
    static @Nullable GuestClass findBootstrapClass(GuestThread thread, @Nullable String name) {
        ClassLoading loading = thread.vm().loading();
        String internalName = name == null ? "" : name.replace('.', '/');
        return Descriptors.isValidClassName(internalName)
                ? loading.loadOrNull(thread, loading.bootLoader(), internalName)
                : null;
    }

    @Native
    static @Nullable GuestClass findLoadedClass0(GuestThread thread, @Ref long self, @Nullable String name) {
        return name == null
                ? null
                : thread.vm().loading().loaders().of(thread, self).find(name.replace('.', '/'));
    }

    @Native
    static @Ref long retrieveDirectives(GuestThread thread) {
        return new AssertionOptions(thread.vm().options().assertionOptions()).toGuest(thread);
    }
}
