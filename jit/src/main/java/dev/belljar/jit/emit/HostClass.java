package dev.belljar.jit.emit;

import dev.belljar.jit.runtime.CompiledCode;
import dev.belljar.vm.code.Code;
import dev.belljar.vm.metadata.GuestMethod;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The hidden class of one compilation. Host objects reach its code as static final fields. */
public final class HostClass {
    private static final String SUPERCLASS = Type.getInternalName(CompiledCode.class);
    private static final String PREFIX = HostClass.class.getPackageName().replace('.', '/') + "/Guest$";
    private static final String HELPER = "callHelper";
    private static final int MAX_NAME_LENGTH = 100;

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    private final String name;
    private final int argumentCount;
    /** The first element is left for the class to put its instance in. */
    private final List<@Nullable Object> constants = new ArrayList<>(Collections.singleton(null));

    private final List<Class<?>> constantTypes = new ArrayList<>(List.of(Object.class));
    private final Map<Object, Integer> indexes = new IdentityHashMap<>();
    private int codeBytes;
    private boolean checksStack;

    HostClass(GuestMethod method, int argumentCount) {
        String owner = method.owner().name();
        StringBuilder readable = new StringBuilder();
        (owner.substring(owner.lastIndexOf('/') + 1) + "$" + method.name())
                .chars()
                .limit(MAX_NAME_LENGTH)
                .forEach(c -> readable.append(Character.isJavaIdentifierPart(c) ? (char) c : '_'));
        this.name = PREFIX + readable;
        this.argumentCount = argumentCount;
        writer.visit(Opcodes.V25, Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, name, null, SUPERCLASS, null);
    }

    static String callDescriptor(int argumentCount) {
        return "(JJ" + "J".repeat(argumentCount) + ")J";
    }

    /** A negative count of arguments means that they are on the guest stack. */
    MethodVisitor beginBody() {
        MethodVisitor body = writer.visitMethod(
                Opcodes.ACC_PUBLIC,
                argumentCount < 0 ? "callFromStack" : "call",
                callDescriptor(Math.max(0, argumentCount)),
                null,
                null);
        body.visitCode();
        return body;
    }

    /** The host's flags treat the method like the body, for its name. */
    MethodVisitor beginHelper(int id, String descriptor) {
        return writer.visitMethod(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC, HELPER + id, descriptor, null, null);
    }

    void callHelper(MethodVisitor code, int id, String descriptor) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, name, HELPER + id, descriptor, false);
    }

    void endBody(MethodVisitor body, boolean startsWithStackCheck) {
        checksStack = startsWithStackCheck;
        Label end = new Label();
        body.visitLabel(end);
        codeBytes = end.getOffset();
        end(body);
    }

    public boolean checksStack() {
        return checksStack;
    }

    /** The length of the one method that does the work. */
    public int codeBytes() {
        return codeBytes;
    }

    void load(MethodVisitor code, Object constant, Class<?> type) {
        int index = indexes.computeIfAbsent(constant, _ -> {
            constants.add(constant);
            constantTypes.add(type);
            return constants.size() - 1;
        });
        code.visitFieldInsn(Opcodes.GETSTATIC, name, "c" + index, Type.getDescriptor(type));
    }

    /** Finishes the class. To be called once. */
    public byte[] toBytes() {
        MethodVisitor constructor = writer.visitMethod(0, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitLdcInsn(argumentCount);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, SUPERCLASS, "<init>", "(I)V", false);
        constructor.visitInsn(Opcodes.RETURN);
        end(constructor);
        writeInitializer();
        return writer.toByteArray();
    }

    private void writeInitializer() {
        String handles = Type.getInternalName(MethodHandles.class);
        String lookup = Type.getDescriptor(MethodHandles.Lookup.class);
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
        code.visitMethodInsn(Opcodes.INVOKESTATIC, handles, "lookup", "()" + lookup, false);
        code.visitLdcInsn(ConstantDescs.DEFAULT_NAME);
        code.visitLdcInsn(Type.getType(Object[].class));
        code.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                handles,
                "classData",
                "(" + lookup + "Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;",
                false);
        code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(Object[].class));
        for (int i = 1; i < constants.size(); i++) {
            Type type = Type.getType(constantTypes.get(i));
            writer.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, "c" + i, type.getDescriptor(), null, null);
            code.visitInsn(Opcodes.DUP);
            code.visitLdcInsn(i);
            code.visitInsn(Opcodes.AALOAD);
            code.visitTypeInsn(Opcodes.CHECKCAST, type.getInternalName());
            code.visitFieldInsn(Opcodes.PUTSTATIC, name, "c" + i, type.getDescriptor());
        }
        code.visitInsn(Opcodes.ICONST_0);
        code.visitTypeInsn(Opcodes.NEW, name);
        code.visitInsn(Opcodes.DUP);
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, name, "<init>", "()V", false);
        code.visitInsn(Opcodes.AASTORE);
        code.visitInsn(Opcodes.RETURN);
        end(code);
    }

    static void end(MethodVisitor code) {
        code.visitMaxs(0, 0);
        code.visitEnd();
    }

    /** Has the host verify and initialise the class, and returns its one instance. */
    public Code define(byte[] bytes) {
        @Nullable Object[] data = constants.toArray();
        try {
            MethodHandles.lookup().defineHiddenClassWithClassData(bytes, data, true);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return (Code) Objects.requireNonNull(data[0]);
    }
}
