package dev.belljar.vm.gate.policy;

import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A set of hosts and ports, written {@code HOST[:PORTS]}. The host may be {@code *} or start with {@code *.}. */
record HostPattern(String host, @Nullable InetAddress literal, int lowestPort, int highestPort) {
    static final String ANY = "*";
    static final String LOCALHOST = "localhost";

    private static final int MAX_PORT = 65535;
    private static final Pattern SYNTAX = Pattern.compile(
            "(?<host>\\*|\\[[^\\]]+]|(?:\\*\\.)?[\\w.-]+)(?::(?:\\*|(?<port>\\d{1,5})|(?<low>\\d{1,5})?-(?<high>\\d{1,5})?))?");

    static HostPattern parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "\"" + text + "\" is not HOST, HOST:PORT or HOST:LOW-HIGH; an IPv6 address goes in brackets");
        }
        int lowest = port(parts, "low", 0);
        int highest = port(parts, "high", MAX_PORT);
        if (lowest > highest || highest > MAX_PORT) {
            throw new IllegalArgumentException("\"" + text + "\" has no range of ports within 0-" + MAX_PORT);
        }
        String host = parts.group("host").toLowerCase(Locale.ROOT);
        boolean isLiteral = host.startsWith("[") || host.matches("[\\d.]+");
        return new HostPattern(host, isLiteral ? InetAddress.ofLiteral(host) : null, lowest, highest);
    }

    private static int port(Matcher parts, String bound, int ifAbsent) {
        String digits = parts.group("port") != null ? parts.group("port") : parts.group(bound);
        return digits == null ? ifAbsent : Integer.parseInt(digits);
    }

    boolean includes(int port) {
        return port >= lowestPort && port <= highestPort;
    }

    /** An address belongs to a host name if the guest got it by looking up that name. */
    boolean includes(InetAddress address, List<String> names) {
        if (literal != null) {
            return literal.equals(address) || (literal.isAnyLocalAddress() && address.isAnyLocalAddress());
        }
        return host.equals(ANY)
                || (host.equals(LOCALHOST) && address.isLoopbackAddress())
                || names.stream().anyMatch(this::includes);
    }

    /** Takes a host name, or an address as the host prints it. */
    boolean includes(String name) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        if (literal != null) {
            return lowerCase.equals(literal.getHostAddress());
        }
        return host.startsWith(ANY) ? lowerCase.endsWith(host.substring(1)) : lowerCase.equals(host);
    }
}
