package dev.belljar.vm.gate.policy;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;

/** One thing a guest asks of the host. Paths are absolute, with {@code ..} and symbolic links resolved. */
public sealed interface Access {
    /** What is asked, as a verb phrase: "read /etc/hosts". */
    String describe();

    /** The command-line option that would allow it. */
    String grant();

    /** The entry of a policy file that would allow it. */
    default String permission() {
        return switch (this) {
            case InspectFile(Path path) -> entry("java.io.FilePermission", path, "read");
            case ReadFile(Path path) -> entry("java.io.FilePermission", path, "read");
            case WriteFile(Path path) -> entry("java.io.FilePermission", path, "write");
            case DeleteFile(Path path) -> entry("java.io.FilePermission", path, "delete");
            case Run(String program) ->
                entry("java.io.FilePermission", program.startsWith("/") ? program : "<<ALL FILES>>", "execute");
            case Connect to ->
                entry("java.net.SocketPermission", endpoint(to.address(), to.port(), to.names()), "connect");
            case Listen on -> entry("java.net.SocketPermission", "localhost:" + on.port(), "listen");
            case Accept from ->
                entry("java.net.SocketPermission", endpoint(from.address(), from.port(), from.names()), "accept");
            case Resolve(String host) -> entry("java.net.SocketPermission", host, "resolve");
            case InspectNetwork _ -> entry("java.net.SocketPermission", "*", "connect");
            case UseProperty(String name, boolean write) ->
                entry("java.util.PropertyPermission", name, write ? "write" : "read");
            case UseRuntime(String name) -> runtimeEntry(name);
            case ReadEnvironment _ -> runtimeEntry("getenv.*");
            case NativeCode _ -> runtimeEntry("loadLibrary.*");
            case ControlProcesses _ -> runtimeEntry("manageProcess");
            case UnixSocket _ -> "java.security.AllPermission";
        };
    }

    private static String entry(String type, Object target, String action) {
        return type + " \"" + target + "\", \"" + action + "\"";
    }

    private static String runtimeEntry(String name) {
        return "java.lang.RuntimePermission \"" + name + "\"";
    }

    /** Learning whether a file exists, and its size, times and mode. */
    record InspectFile(Path path) implements Access {
        @Override
        public String describe() {
            return "inspect " + path;
        }

        @Override
        public String grant() {
            return "--allow-read=" + path;
        }
    }

    /** Reading a file, or listing or watching a directory. */
    record ReadFile(Path path) implements Access {
        @Override
        public String describe() {
            return "read " + path;
        }

        @Override
        public String grant() {
            return "--allow-read=" + path;
        }
    }

    /** Creating, changing or renaming a file. */
    record WriteFile(Path path) implements Access {
        @Override
        public String describe() {
            return "write " + path;
        }

        @Override
        public String grant() {
            return "--allow-write=" + path;
        }
    }

    /** Deleting a file. */
    record DeleteFile(Path path) implements Access {
        @Override
        public String describe() {
            return "delete " + path;
        }

        @Override
        public String grant() {
            return "--allow-write=" + path;
        }
    }

    /** Connecting or sending to an address, which the guest found under these names, latest first. */
    record Connect(InetAddress address, int port, List<String> names) implements Access {
        @Override
        public String describe() {
            return "connect to " + endpoint(address, port, names);
        }

        @Override
        public String grant() {
            return "--allow-net=" + endpoint(address, port, names);
        }
    }

    /** Binding a local address. Port 0 asks for any free port. */
    record Listen(InetAddress address, int port, List<String> names) implements Access {
        @Override
        public String describe() {
            return "listen on " + endpoint(address, port, names);
        }

        @Override
        public String grant() {
            return "--allow-net=" + endpoint(address, port, names);
        }
    }

    /** Taking a connection from an address. */
    record Accept(InetAddress address, int port, List<String> names) implements Access {
        @Override
        public String describe() {
            return "accept a connection from " + endpoint(address, port, names);
        }

        @Override
        public String grant() {
            return "--allow-net=" + endpoint(address, port, names);
        }
    }

    /** Looking up a host name, or the name of an address. */
    record Resolve(String host) implements Access {
        @Override
        public String describe() {
            return "look up " + host;
        }

        @Override
        public String grant() {
            return "--allow-net=" + (host.contains(":") ? "[" + host + "]" : host);
        }
    }

    /** Binding or connecting a Unix domain socket. */
    record UnixSocket(Path path) implements Access {
        @Override
        public String describe() {
            return "use the socket " + path;
        }

        @Override
        public String grant() {
            return "--allow-net=unix:" + path;
        }
    }

    /** Learning the machine's name, interfaces and addresses. */
    record InspectNetwork() implements Access {
        @Override
        public String describe() {
            return "inspect the network interfaces";
        }

        @Override
        public String grant() {
            return "--allow-net=*";
        }
    }

    /** Starting a program. */
    record Run(String program) implements Access {
        @Override
        public String describe() {
            return "run " + program;
        }

        @Override
        public String grant() {
            return "--allow-run";
        }
    }

    /** Listing, inspecting or ending the machine's processes. */
    record ControlProcesses() implements Access {
        @Override
        public String describe() {
            return "inspect or end processes";
        }

        @Override
        public String grant() {
            return "--allow-run";
        }
    }

    /** Seeing the environment variables. */
    record ReadEnvironment() implements Access {
        @Override
        public String describe() {
            return "read the environment";
        }

        @Override
        public String grant() {
            return "--allow-env";
        }
    }

    /** Anything that leaves type safety behind, and with it every other check; {@code what} is a verb phrase. */
    record NativeCode(String what) implements Access {
        @Override
        public String describe() {
            return what;
        }

        @Override
        public String grant() {
            return "--allow-native";
        }
    }

    /** Reading or setting a system property. It is asked only under a policy file. */
    record UseProperty(String name, boolean write) implements Access {
        @Override
        public String describe() {
            return (write ? "set" : "read") + " the property " + name;
        }

        @Override
        public String grant() {
            return "--policy";
        }
    }

    /** What a classic runtime permission guards. It is asked only under a policy file. */
    record UseRuntime(String name) implements Access {
        public static final String CREATE_CLASS_LOADER = "createClassLoader";
        /** Followed by the name of a variable. */
        public static final String GETENV = "getenv.";

        @Override
        public String describe() {
            return "use " + name;
        }

        @Override
        public String grant() {
            return "--policy";
        }
    }

    private static String endpoint(InetAddress address, int port, List<String> names) {
        if (!names.isEmpty()) {
            return names.getFirst() + ":" + port;
        }
        String host = address.getHostAddress();
        return (address instanceof Inet6Address ? "[" + host + "]" : host) + ":" + port;
    }
}
