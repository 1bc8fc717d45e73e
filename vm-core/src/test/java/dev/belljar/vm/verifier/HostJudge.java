package dev.belljar.vm.verifier;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashSet;
import java.util.Set;

/** Asks the host JVM whether a class file is legal. The class is linked but never initialized, so none of it runs. */
final class HostJudge extends ClassLoader {
    private final Set<String> requested = new HashSet<>();

    private HostJudge() {
        super(HostJudge.class.getClassLoader());
    }

    static Verdict judge(byte[] bytes) {
        HostJudge loader = new HostJudge();
        try {
            link(loader.defineClass(null, bytes, 0, bytes.length));
            return new Verdict(Verdict.ACCEPTED, "", loader.requested);
        } catch (LinkageError | SecurityException error) {
            return new Verdict(error.getClass().getSimpleName(), String.valueOf(error.getMessage()), loader.requested);
        }
    }

    /** Looking for a method links the class, and unlike reflection it resolves no other member's types. */
    private static void link(Class<?> type) {
        try {
            MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                    .findStatic(type, "no such method", MethodType.methodType(void.class));
        } catch (ReflectiveOperationException expected) {
            if (expected.getCause() instanceof LinkageError error && !(error instanceof NoSuchMethodError)) {
                throw error;
            }
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        requested.add(name.replace('.', '/'));
        return super.loadClass(name, resolve);
    }
}
