package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.ClassFileException;
import dev.belljar.vm.classfile.CodeAttribute;
import dev.belljar.vm.classfile.MethodInfo;
import dev.belljar.vm.classfile.Versions;
import dev.belljar.vm.verifier.TypeHierarchy.LoadedClass;

/** The entry point of bytecode verification. The file must have passed the format checks. */
public final class Verifier {
    private Verifier() {}

    /**
     * Verifies every method of a class that is not hidden.
     *
     * @throws ClassFileException naming the method and the offset, if the class breaks a rule
     */
    public static void verify(ClassFile file, TypeHierarchy hierarchy) {
        verify(new ClassContext(file, false, hierarchy));
    }

    /**
     * Verifies a hidden class. Only the pool entry {@link ClassFile#thisClassIndex} denotes it; in a descriptor or any
     * other entry, its name means whichever class the hierarchy loads for that name.
     */
    public static void verifyHidden(LoadedClass hidden, TypeHierarchy hierarchy) {
        ClassContext context = new ClassContext(hidden.classFile(), true, hierarchy);
        context.subtyping.remember(context.types.current, hidden);
        verify(context);
    }

    private static void verify(ClassContext context) {
        verifyMethods(context, context.file.majorVersion() < Versions.JAVA_6);
    }

    private static void verifyMethods(ClassContext context, boolean inferring) {
        context.subtyping.inferring = inferring;
        for (MethodInfo method : context.file.methods()) {
            CodeAttribute code = method.code();
            if (code == null) {
                continue;
            }
            MethodVerifier verifier =
                    inferring ? new TypeInference(context, method, code) : new TypeChecker(context, method, code);
            try {
                verifier.verify();
            } catch (Violation violation) {
                if (inferring || context.file.majorVersion() != Versions.JAVA_6 || !violation.allowsFailover) {
                    throw violation.at(verifier.location());
                }
                // Tools of that time often left the stack maps out or stale (JVMS 4.10).
                verifyMethods(context, true);
                return;
            }
        }
    }
}
