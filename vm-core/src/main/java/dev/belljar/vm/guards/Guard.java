package dev.belljar.vm.guards;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.List;

/**
 * A check that runs before a method of the class library. The JDK has had none of its own since the Security Manager
 * went. A guarded method is always interpreted, so a stack walk can also read its arguments.
 */
public enum Guard {
    /** {@code jdk.unsupported} is open to all, and a class or a private member of it leads to {@code Unsafe}. */
    SET_ACCESSIBLE(
            Scope.SANDBOX,
            "java/lang/reflect/AccessibleObject",
            "checkCanSetAccessible(Ljava/lang/Class;Ljava/lang/Class;Z)"),
    PRIVATE_LOOKUP(Scope.SANDBOX, "java/lang/invoke/MethodHandles", "privateLookupIn("),
    /** It can run any constructor of any class. */
    REFLECTION_FACTORY(Scope.SANDBOX, "sun/reflect/ReflectionFactory", "getReflectionFactory("),
    /** Loading libraries, and the restricted methods of the foreign function API. */
    RESTRICTED_METHOD(Scope.SANDBOX, "jdk/internal/reflect/Reflection", "ensureNativeAccess("),
    /** A jar's {@code Add-Opens} and {@code Add-Exports}. */
    MANIFEST_OPENS(Scope.SANDBOX, "sun/launcher/LauncherHelper", "addExportsOrOpens("),
    /** A second line of defence, should a guest come by the instance after all. */
    UNSAFE(Scope.WITHOUT_POLICY_FILE, "sun/misc/Unsafe", ""),
    READ_PROPERTY(Scope.POLICY_FILE, "java/lang/System", "getProperty("),
    WRITE_PROPERTY(Scope.POLICY_FILE, "java/lang/System", "setProperty(", "clearProperty("),
    ALL_PROPERTIES(Scope.POLICY_FILE, "java/lang/System", "getProperties(", "setProperties("),
    PROPERTIES_BEAN(Scope.POLICY_FILE, "sun/management/RuntimeImpl", "getSystemProperties("),
    READ_VARIABLE(Scope.POLICY_FILE, "java/lang/System", "getenv(Ljava/lang/String;)"),
    ALL_VARIABLES(Scope.POLICY_FILE, "java/lang/System", "getenv()"),
    CHILD_VARIABLES(Scope.POLICY_FILE, "java/lang/ProcessBuilder", "environment()"),
    EXIT(Scope.POLICY_FILE, "java/lang/Runtime", "exit(", "halt("),
    NEW_LOADER(Scope.POLICY_FILE, "java/lang/ClassLoader", "<init>(Ljava/lang/Void;"),
    NEW_THREAD(
            Scope.POLICY_FILE,
            "java/lang/Thread",
            "<init>(Ljava/lang/ThreadGroup;Ljava/lang/String;I",
            "<init>(Ljava/lang/String;IZ)"),
    /** Marks a frame for {@link Domains}. */
    PRIVILEGED(Scope.POLICY_FILE, "java/security/AccessController", "doPrivileged"),
    /** Marks a frame for {@link Domains}. */
    LOADER_SEARCH(Scope.POLICY_FILE, "java/net/URLClassLoader", "findClass(", "findResource(");

    /** In which sandboxes a guard stands. */
    enum Scope {
        SANDBOX,
        POLICY_FILE,
        WITHOUT_POLICY_FILE
    }

    final Scope scope;
    private final String className;

    @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
    private final List<String> signatureStarts;

    Guard(Scope scope, String className, String... signatureStarts) {
        this.scope = scope;
        this.className = className;
        this.signatureStarts = List.of(signatureStarts);
    }

    boolean covers(GuestMethod method) {
        if (className.equals(method.owner().name())) {
            for (String start : signatureStarts) {
                if (method.name().concat(method.descriptor()).startsWith(start)) {
                    return this != UNSAFE || (method.is(AccessFlags.PUBLIC) && !method.isStatic());
                }
            }
        }
        return false;
    }
}
