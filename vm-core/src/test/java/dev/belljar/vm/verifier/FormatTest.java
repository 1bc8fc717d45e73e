package dev.belljar.vm.verifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_MODULE;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ATHROW;

import dev.belljar.vm.classfile.ClassFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;

/** Goes through whole families of small files, legal and not, and expects the host's verdict on each. */
class FormatTest {
    private static final int[] VERSIONS = {45, 48, 49, 50, 51, 52, 53, 55, 60, 61, 69};
    private static final int INTERFACE = ACC_INTERFACE | ACC_ABSTRACT;

    private final ClassLibrary library = new ClassLibrary(getClass().getClassLoader());
    private final List<String> differences = new ArrayList<>();

    @AfterEach
    void noVerdictDiffered() {
        assertThat(String.join("\n", differences.stream().limit(20).toList())).isEmpty();
    }

    @Test
    void versions() {
        for (int major = 43; major <= 71; major++) {
            for (int minor : new int[] {0, 1, 3, 0xFFFF}) {
                byte[] bytes = build(minor << 16 | major, 0, writer -> addMethod(writer, ACC_STATIC, "m", "()V"));
                compare("minor " + minor, bytes);
                assertThat(library.judge(bytes).message())
                        .isEqualTo(HostJudge.judge(bytes).message().replace("<Unknown>", "T"));
            }
        }
        assertThat(ClassFile.parse(build(0xFFFF << 16 | 69, 0, writer -> {}), false, true)
                        .name())
                .isEqualTo("T");
    }

    @Test
    void truncatedAndPaddedFiles() {
        byte[] whole = Assembler.assemble(69, "m()V", "goto a, a:, frame |, return");
        for (int length = 0; length <= whole.length + 1; length++) {
            compare("length " + length, Arrays.copyOf(whole, length));
        }
    }

    @Test
    void aModuleDescriptorIsNotAClass() {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(69, ACC_MODULE, "module-info", null, null, null);
        writer.visitModule("m", 0, null);
        assertThat(compare("module", writer.toByteArray()).error()).isEqualTo("NoClassDefFoundError");
    }

    @Test
    void namesAndDescriptors() {
        for (String text : words("a1/;[.<L)\u00e9", 3)) {
            for (int version : new int[] {48, 49}) {
                compare("class " + text, build(version, 0, writer -> writer.newClass(text)));
                compare("type " + text, build(version, 0, writer -> writer.newNameType("f", "L" + text + ";")));
                if (text.length() < 3) {
                    compare("field " + text, build(version, 0, writer -> writer.newNameType(text, "I")));
                    compare("method " + text, build(version, 0, writer -> writer.newNameType(text, "()V")));
                }
            }
        }
        for (String text : words("()[VJ", 4)) {
            compare("descriptor " + text, build(69, 0, writer -> writer.newNameType("m", text)));
        }
    }

    @Test
    void limitsOnDimensionsAndArguments() {
        for (int count = 254; count <= 256; count++) {
            String array = "[".repeat(count) + "I";
            String descriptor = "(" + "I".repeat(count) + ")V";
            compare(count + " dimensions", build(69, 0, writer -> writer.newClass(array)));
            compare(count + " arguments", build(69, 0, writer -> addMethod(writer, ACC_NATIVE, "m", descriptor)));
            for (int version : new int[] {49, 69}) {
                compare(
                        "anewarray " + count,
                        Assembler.assemble(version, "m()V", "iconst_0, anewarray " + array + ", return"));
            }
        }
    }

    @Test
    void initializers() {
        for (int version : new int[] {48, 50, 51, 69}) {
            for (String name : List.of("<init>", "<clinit>", "<other>")) {
                for (String type : List.of("()V", "()I", "(I)V")) {
                    String label = name + type;
                    for (int flags : new int[] {0, ACC_STATIC, ACC_NATIVE | ACC_STATIC}) {
                        compare(label + flags, build(version, 0, writer -> addMethod(writer, flags, name, type)));
                        compare(
                                label + flags,
                                build(version, INTERFACE, writer -> addMethod(writer, flags, name, type)));
                    }
                    compare("ref " + label, build(version, 0, writer -> writer.newMethod("T", name, type, false)));
                    compare("iref " + label, build(version, 0, writer -> writer.newMethod("T", name, type, true)));
                    for (int kind = 5; kind <= 9; kind++) {
                        Handle handle = new Handle(kind, "T", name, type, kind % 3 == 0);
                        compare("handle " + handle, build(version, 0, writer -> writer.newConst(handle)));
                    }
                }
            }
        }
    }

    @Test
    void everyPairOfFlags() {
        for (int version : new int[] {48, 49, 52, 61}) {
            for (int high = 0; high < 16; high++) {
                for (int low = 0; low <= high; low++) {
                    compareFlags(version, 1 << high | 1 << low);
                }
            }
        }
    }

    private void compareFlags(int version, int flags) {
        String hex = Integer.toHexString(flags);
        compare("class " + hex, build(version, flags, writer -> {}));
        compare("interface " + hex, build(version, flags | INTERFACE, writer -> {}));
        compare("inner " + hex, build(version, 0, writer -> writer.visitInnerClass("T$I", "T", "I", flags)));
        compare("field " + hex, build(version, 0, writer -> writer.visitField(flags, "f", "I", null, null)));
        compare(
                "constant " + hex,
                build(version, INTERFACE, writer -> writer.visitField(flags ^ 0x19, "f", "I", null, null)));
        compare("method " + hex, build(version, 0, writer -> addMethod(writer, flags, "m", "()V")));
        compare("constructor " + hex, build(version, 0, writer -> addMethod(writer, flags, "<init>", "()V")));
        compare(
                "interface method " + hex,
                build(version, INTERFACE, writer -> addMethod(writer, flags ^ 0x401, "m", "()V")));
    }

    @Test
    void attributesThatAreEmptyShortOrRepeated() {
        String names =
                "SourceFile SourceDebugExtension InnerClasses EnclosingMethod BootstrapMethods NestHost NestMembers"
                        + " PermittedSubclasses Record Signature Synthetic Deprecated ConstantValue Exceptions MethodParameters"
                        + " AnnotationDefault StackMapTable LineNumberTable LocalVariableTable LocalVariableTypeTable Module"
                        + " RuntimeVisibleAnnotations RuntimeInvisibleAnnotations RuntimeVisibleParameterAnnotations"
                        + " RuntimeInvisibleParameterAnnotations RuntimeVisibleTypeAnnotations RuntimeInvisibleTypeAnnotations";
        // In these files, entry 1 is a text and entry 2 a class.
        for (String name : names.split(" ")) {
            for (String contents : List.of("", "00", "0000", "0001", "0002", "00010002", "00020000")) {
                for (int version : VERSIONS) {
                    compareAttribute(version, name, contents, 1);
                    compareAttribute(version, name, contents, 2);
                }
            }
        }
    }

    private void compareAttribute(int version, String name, String contents, int copies) {
        for (String place : List.of("class", "field", "method", "code")) {
            compare(copies + " " + name + " " + contents + " on " + place, build(version, 0, writer -> {
                var field = writer.visitField(ACC_STATIC, "f", "I", null, null);
                MethodVisitor method = addMethod(writer, ACC_STATIC, "m", "()V");
                for (int i = 0; i < copies; i++) {
                    Attribute attribute = new RawAttribute(name, contents, place.equals("code"));
                    switch (place) {
                        case "class" -> writer.visitAttribute(attribute);
                        case "field" -> field.visitAttribute(attribute);
                        default -> method.visitAttribute(attribute);
                    }
                }
            }));
        }
    }

    @Test
    void contradictionsBetweenParts() {
        for (int version : VERSIONS) {
            compare("two fields", build(version, 0, writer -> {
                writer.visitField(0, "f", "I", null, null);
                writer.visitField(ACC_STATIC, "f", "I", null, null);
            }));
            compare("two methods", build(version, 0, writer -> {
                addMethod(writer, 0, "m", "()V");
                addMethod(writer, ACC_STATIC, "m", "()V");
            }));
            compare("host and member", build(version, 0, writer -> {
                writer.visitNestHost("A");
                writer.visitNestMember("B");
            }));
            compare("final and sealed", build(version, ACC_FINAL, writer -> writer.visitPermittedSubclass("A")));
            compare(
                    "wrong constant",
                    build(version, 0, writer -> writer.visitField(ACC_STATIC, "f", "LT;", null, "s")));
            String row = "0002000000010000";
            for (String second : List.of(row, "0002000000010001", "0002000400010000")) {
                Attribute rows = new RawAttribute("InnerClasses", "0002" + row + second, false);
                compare("inner rows " + second, build(version, 0, writer -> writer.visitAttribute(rows)));
            }
        }
    }

    @Test
    void innerClassesInACircleAreIgnored() {
        byte[] bytes = build(69, 0, writer -> {
            writer.visitInnerClass("T", "U", "T", 0);
            writer.visitInnerClass("U", "T", "U", 0);
        });
        assertThat(compare("circle", bytes).isAccepted()).isTrue();
        assertThat(ClassFile.parse(bytes, false, false).innerClasses()).isEmpty();
    }

    private Verdict compare(String label, byte[] bytes) {
        Verdict ours = library.judge(bytes);
        Verdict host = HostJudge.judge(bytes);
        if (!ours.error().equals(host.error())) {
            differences.add(label + ", version " + (bytes.length > 7 ? bytes[7] : 0) + ": " + ours + "; host " + host);
        }
        return ours;
    }

    private static byte[] build(int version, int flags, Consumer<ClassWriter> contents) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(version, flags, "T", null, "java/lang/Object", null);
        contents.accept(writer);
        return writer.toByteArray();
    }

    private static MethodVisitor addMethod(ClassWriter writer, int flags, String name, String descriptor) {
        MethodVisitor method = writer.visitMethod(flags, name, descriptor, null, null);
        if ((flags & (ACC_ABSTRACT | ACC_NATIVE)) == 0) {
            method.visitInsn(ACONST_NULL);
            method.visitInsn(ATHROW);
            method.visitMaxs(1, 2);
        }
        return method;
    }

    /** Every string of these letters up to a length. */
    private static List<String> words(String letters, int maxLength) {
        List<String> words = new ArrayList<>(List.of(""));
        for (int i = 0; words.get(i).length() < maxLength; i++) {
            for (char letter : letters.toCharArray()) {
                words.add(words.get(i) + letter);
            }
        }
        return words;
    }

    private static final class RawAttribute extends Attribute {
        private final byte[] contents;
        private final boolean inCode;

        RawAttribute(String name, String hex, boolean inCode) {
            super(name);
            this.contents = HexFormat.of().parseHex(hex);
            this.inCode = inCode;
        }

        @Override
        public boolean isCodeAttribute() {
            return inCode;
        }

        @Override
        protected ByteVector write(ClassWriter writer, byte[] code, int length, int maxStack, int maxLocals) {
            return new ByteVector().putByteArray(contents, 0, contents.length);
        }
    }
}
