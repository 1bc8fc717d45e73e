package dev.belljar.vm.gate.policy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the JDK's permission classes mean here. One that is not understood is an {@link IllegalArgumentException}. */
final class ClassicPermissions {
    private static final String ALL_FILES = "<<ALL FILES>>";

    private static final Map<String, Set<FileRule.Action>> FILE_ACTIONS = Map.of(
            "read",
            Set.of(FileRule.Action.READ),
            "write",
            Set.of(FileRule.Action.WRITE),
            "delete",
            Set.of(FileRule.Action.DELETE),
            "execute",
            Set.of(FileRule.Action.EXECUTE),
            "readlink",
            Set.of());

    private static final Map<String, Set<NetworkRule.Action>> SOCKET_ACTIONS = Map.of(
            "resolve",
            Set.of(NetworkRule.Action.RESOLVE),
            "connect",
            Set.of(NetworkRule.Action.CONNECT),
            "listen",
            Set.of(NetworkRule.Action.LISTEN),
            "accept",
            Set.of(NetworkRule.Action.ACCEPT));

    private static final Map<String, Set<Boolean>> PROPERTY_WRITES =
            Map.of("read", Set.of(false), "write", Set.of(true));

    /** The runtime permissions that stand for a request. */
    private static final Map<String, Class<? extends Access>> RUNTIME_KINDS = Map.of(
            "getenv.*", Access.ReadEnvironment.class,
            "loadLibrary.*", Access.NativeCode.class,
            "manageProcess", Access.ControlProcesses.class);

    /** Runtime permissions for what stays inside the VM, and is open to all its code. */
    private static final Set<String> ALWAYS_HELD = Set.of(
            "accessDeclaredMembers",
            "accessSystemModules",
            "closeClassLoader",
            "enableContextClassLoaderOverride",
            "getClassLoader",
            "getProtectionDomain",
            "getStackTrace",
            "getStackWalkerWithClassReference",
            "modifyThread",
            "modifyThreadGroup",
            "readFileDescriptor",
            "setContextClassLoader",
            "setDefaultUncaughtExceptionHandler",
            "setFactory",
            "setIO",
            "shutdownHooks",
            "writeFileDescriptor");

    private ClassicPermissions() {}

    static List<Rule> rulesFor(String type, @Nullable String target, String actions) {
        return switch (type) {
            case "java.security.AllPermission" -> List.of(new KindRule(Access.class));
            case "java.io.FilePermission" -> List.of(file(required(type, target), parseActions(actions, FILE_ACTIONS)));
            case "java.net.SocketPermission" -> socket(required(type, target), parseActions(actions, SOCKET_ACTIONS));
            case "java.util.PropertyPermission" ->
                List.of(property(required(type, target), parseActions(actions, PROPERTY_WRITES)));
            case "java.lang.RuntimePermission" -> runtime(required(type, target));
            default ->
                throw new IllegalArgumentException(type + " is not supported; use FilePermission, SocketPermission, "
                        + "PropertyPermission, RuntimePermission or AllPermission, with its package");
        };
    }

    private static String required(String type, @Nullable String target) {
        if (target == null || target.isEmpty()) {
            throw new IllegalArgumentException(type + " needs a target");
        }
        return target;
    }

    private static <T> Set<T> parseActions(String text, Map<String, Set<T>> known) {
        Set<T> actions = new HashSet<>();
        for (String word : text.split(",", -1)) {
            Set<T> meaning = known.get(word.strip().toLowerCase(Locale.ROOT));
            if (meaning == null) {
                throw new IllegalArgumentException(
                        "\"" + word.strip() + "\" is not one of the actions " + new TreeSet<>(known.keySet()));
            }
            actions.addAll(meaning);
        }
        return actions;
    }

    private static Rule file(String target, Set<FileRule.Action> actions) {
        if (target.equals(ALL_FILES)) {
            return FileRule.of(Path.of("/"), FileRule.Reach.TREE, actions);
        }
        Path path = Path.of(target);
        FileRule.Reach reach = path.endsWith("-")
                ? FileRule.Reach.DESCENDANTS
                : path.endsWith("*") ? FileRule.Reach.CHILDREN : FileRule.Reach.ITSELF;
        return FileRule.of(reach == FileRule.Reach.ITSELF ? path : path.resolveSibling("."), reach, actions);
    }

    private static List<Rule> socket(String target, Set<NetworkRule.Action> actions) {
        HostPattern hosts = HostPattern.parse(target);
        Rule rule = new NetworkRule(hosts, actions);
        if (actions.contains(NetworkRule.Action.LISTEN) && hosts.host().equals(HostPattern.LOCALHOST)) {
            // In the classic syntax, listening on localhost means listening on any of this machine's addresses.
            return List.of(rule, access -> access instanceof Access.Listen on && hosts.includes(on.port()));
        }
        return List.of(rule);
    }

    private static Rule property(String pattern, Set<Boolean> writes) {
        return access -> access instanceof Access.UseProperty(String name, boolean write)
                && writes.contains(write)
                && implies(pattern, name);
    }

    private static List<Rule> runtime(String pattern) {
        List<Rule> rules = new ArrayList<>();
        RUNTIME_KINDS.forEach((name, kind) -> {
            if (implies(pattern, name)) {
                rules.add(new KindRule(kind));
            }
        });
        if (pattern.equals("*")
                || pattern.equals(Access.UseRuntime.CREATE_CLASS_LOADER)
                || pattern.startsWith("getenv.")
                || pattern.startsWith("exitVM")) {
            String widened = pattern.equals("exitVM") ? "exitVM.*" : pattern;
            rules.add(access -> access instanceof Access.UseRuntime(String name) && implies(widened, name));
        }
        if (rules.isEmpty() && !ALWAYS_HELD.contains(pattern)) {
            throw new IllegalArgumentException("the runtime permission \"" + pattern + "\" is not supported");
        }
        return rules;
    }

    private static boolean implies(String pattern, String name) {
        return pattern.equals("*") || pattern.endsWith(".*")
                ? name.startsWith(pattern.substring(0, pattern.length() - 1))
                : pattern.equals(name);
    }
}
