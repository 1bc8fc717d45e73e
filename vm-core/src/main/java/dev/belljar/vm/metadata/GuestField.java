package dev.belljar.vm.metadata;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.classfile.FieldInfo;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A field. A static one lies in one of two guest arrays that its class's mirror holds, so every field has a base object. */
public final class GuestField {
    private final GuestClass owner;
    private final @Nullable FieldInfo info;
    private final String name;
    private final String descriptor;
    private final int accessFlags;
    private final char kind;
    int offset;

    GuestField(GuestClass owner, @Nullable FieldInfo info, String name, String descriptor, int accessFlags) {
        this.owner = owner;
        this.info = info;
        this.name = name;
        this.descriptor = descriptor;
        this.accessFlags = accessFlags;
        this.kind = Descriptors.kindOf(descriptor);
    }

    public GuestClass owner() {
        return owner;
    }

    /** Only for a field that is not {@link InjectedFields injected}. */
    public FieldInfo info() {
        return Objects.requireNonNull(info);
    }

    public String name() {
        return name;
    }

    public String descriptor() {
        return descriptor;
    }

    public int accessFlags() {
        return accessFlags;
    }

    /** One of {@code ZBCSIFJDL}. */
    public char kind() {
        return kind;
    }

    /** From the start of the object, or of the {@link #staticBase}. */
    public int offset() {
        return offset;
    }

    public boolean isStatic() {
        return (accessFlags & AccessFlags.STATIC) != 0;
    }

    public boolean isFinal() {
        return (accessFlags & AccessFlags.FINAL) != 0;
    }

    public boolean isVolatile() {
        return (accessFlags & AccessFlags.VOLATILE) != 0;
    }

    /** Whether even reflection cannot change the field. */
    public boolean isTrustedFinal() {
        return isFinal() && (isStatic() || owner.isHidden() || owner.isRecord());
    }

    public boolean isStable() {
        return info != null
                && owner.obeysVmAnnotations()
                && info.attributes().hasAnnotation("Ljdk/internal/vm/annotation/Stable;");
    }

    public @Ref long staticBase() {
        return kind == 'L' ? owner.staticReferences : owner.staticPrimitives;
    }

    public long staticAddress() {
        return staticBase() + offset;
    }

    /** Reads the field in slot form. */
    public long get(@Ref long base) {
        long value = Memory.get(kind, base + offset);
        if (isVolatile()) {
            Memory.UNSAFE.loadFence();
        }
        return value;
    }

    public void set(GuestThread thread, @Ref long base, long value) {
        if (isVolatile()) {
            Memory.UNSAFE.storeFence();
        }
        if (kind == 'L') {
            FastPaths.storeReference(thread.env(), base, base + offset, value);
        } else {
            Memory.put(kind, base + offset, value);
        }
        if (isVolatile()) {
            Memory.UNSAFE.fullFence();
        }
    }

    @Override
    public String toString() {
        return owner + "." + name;
    }
}
