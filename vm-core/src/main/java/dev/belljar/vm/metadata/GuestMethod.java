package dev.belljar.vm.metadata;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.Decoder;
import dev.belljar.vm.code.RegisterCode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method, and the code that runs when it is called. Threads may race to fill its caches. */
public final class GuestMethod {
    private static final byte UNKNOWN = 0;
    private static final byte NO = 1;
    private static final byte YES = 2;

    private final GuestClass owner;
    private final MethodInfo info;
    private final @Nullable String ownDescriptor;
    private final int accessFlags;
    private @Nullable String argumentKinds;
    private byte hidden = UNKNOWN;
    private byte callerSensitive = UNKNOWN;
    volatile int id;

    /** What a call runs. Only {@link MethodTable} sets it, and it is set once the method has an id. */
    @SuppressWarnings("NullAway.Init")
    public Code code;

    private volatile @Nullable RegisterCode registerCode;

    GuestMethod(GuestClass owner, MethodInfo info, @Nullable String ownDescriptor) {
        this.owner = owner;
        this.info = info;
        this.ownDescriptor = ownDescriptor;
        this.accessFlags = info.accessFlags();
    }

    public GuestClass owner() {
        return owner;
    }

    public MethodInfo info() {
        return info;
    }

    public String name() {
        return info.name();
    }

    public String descriptor() {
        return ownDescriptor != null ? ownDescriptor : info.descriptor();
    }

    public int accessFlags() {
        return accessFlags;
    }

    public boolean is(int accessFlag) {
        return (accessFlags & accessFlag) != 0;
    }

    public boolean isStatic() {
        return is(AccessFlags.STATIC);
    }

    public boolean isPrivate() {
        return is(AccessFlags.PRIVATE);
    }

    public boolean isAbstract() {
        return is(AccessFlags.ABSTRACT);
    }

    public boolean isNative() {
        return is(AccessFlags.NATIVE);
    }

    public boolean isConstructor() {
        return name().equals(MethodInfo.CONSTRUCTOR);
    }

    /** Whether a virtual call can reach no other method. */
    public boolean cannotBeOverridden() {
        return is(AccessFlags.PRIVATE | AccessFlags.FINAL) || owner.is(AccessFlags.FINAL);
    }

    /** JVMS 2.9.3. */
    public boolean isSignaturePolymorphic() {
        return isNative() && is(AccessFlags.VARARGS) && owner.hasPolymorphicMethods();
    }

    /** One of {@code ZBCSIFJDL} for each argument, the receiver first. */
    public String argumentKinds() {
        String kinds = argumentKinds;
        if (kinds == null) {
            kinds = Descriptors.parameterKinds(descriptor());
            kinds = isStatic() ? kinds : "L".concat(kinds);
            argumentKinds = kinds;
        }
        return kinds;
    }

    public int argumentCount() {
        return argumentKinds().length();
    }

    public char returnKind() {
        return Descriptors.returnKind(descriptor());
    }

    /** Whether the method has this annotation and comes from code that may instruct the VM. */
    public boolean hasVmAnnotation(String descriptor) {
        return owner.obeysVmAnnotations() && info.attributes().hasAnnotation(descriptor);
    }

    public boolean isCallerSensitive() {
        if (callerSensitive == UNKNOWN) {
            callerSensitive = hasVmAnnotation("Ljdk/internal/reflect/CallerSensitive;") ? YES : NO;
        }
        return callerSensitive == YES;
    }

    /** Whether stack traces leave the method out. */
    public boolean isHidden() {
        if (hidden == UNKNOWN) {
            hidden = owner.isHidden() || hasVmAnnotation("Ljdk/internal/vm/annotation/Hidden;") ? YES : NO;
        }
        return hidden == YES;
    }

    /** The method's index in the {@link MethodTable}, given on first use. */
    public int id() {
        int known = id;
        return known != 0 ? known : owner.vm().methods().register(this);
    }

    /** 0 if the method has none yet. */
    public int idIfGiven() {
        return id;
    }

    /** The code to call now. */
    public Code entry() {
        id();
        return code;
    }

    /** Decodes the method if need be. Its class must be linked, and it must have bytecode. */
    public RegisterCode registerCode() {
        RegisterCode decoded = registerCode;
        return decoded != null ? decoded : decode();
    }

    public @Nullable RegisterCode registerCodeIfDecoded() {
        RegisterCode decoded = registerCode;
        return decoded != null || !owner.isSaved() ? decoded : restoreCode();
    }

    private synchronized @Nullable RegisterCode restoreCode() {
        RegisterCode decoded = registerCode;
        if (decoded == null) {
            decoded = owner.vm().saved().codeOf(this);
            registerCode = decoded;
        }
        return decoded;
    }

    private synchronized RegisterCode decode() {
        RegisterCode decoded = registerCodeIfDecoded();
        if (decoded == null) {
            decoded = Decoder.decode(this);
            registerCode = decoded;
        }
        return decoded;
    }

    /** The source line, -1 if unknown, or -2 in a native method, as {@link StackTraceElement} has it. */
    public int lineAt(int bci) {
        CodeAttribute bytecode = info.code();
        return bytecode == null ? -2 : bytecode.lineAt(bci);
    }

    /** The form that HotSpot's messages use: {@code void a.B.c(int, long)}. */
    public String signature() {
        return signature(owner.javaName(), name(), descriptor());
    }

    public static String signature(String className, String name, String descriptor) {
        List<String> parameters = new ArrayList<>();
        for (String parameter : Descriptors.parameterTypes(descriptor)) {
            parameters.add(Descriptors.sourceName(parameter));
        }
        return Descriptors.sourceName(Descriptors.returnType(descriptor)) + " "
                + (className.isEmpty() ? "" : className + ".") + name + "(" + String.join(", ", parameters) + ")";
    }

    @Override
    public String toString() {
        return owner + "." + name() + descriptor();
    }
}
