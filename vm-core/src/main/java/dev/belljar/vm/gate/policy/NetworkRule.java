package dev.belljar.vm.gate.policy;

import java.net.InetAddress;
import java.util.List;
import java.util.Set;

/** Allows some actions towards some hosts. Any action allows looking them up. */
record NetworkRule(HostPattern hosts, Set<Action> actions) implements Rule {
    enum Action {
        RESOLVE,
        CONNECT,
        LISTEN,
        ACCEPT
    }

    @Override
    public boolean covers(Access access) {
        return switch (access) {
            case Access.Resolve(String name) -> hosts.includes(name);
            case Access.Connect to -> allows(Action.CONNECT, to.address(), to.port(), to.names());
            case Access.Listen on -> allows(Action.LISTEN, on.address(), on.port(), on.names());
            case Access.Accept from -> allows(Action.ACCEPT, from.address(), from.port(), from.names());
            case Access.InspectNetwork _ -> hosts.host().equals(HostPattern.ANY) && actions.contains(Action.CONNECT);
            default -> false;
        };
    }

    private boolean allows(Action action, InetAddress address, int port, List<String> names) {
        return actions.contains(action) && hosts.includes(port) && hosts.includes(address, names);
    }
}
