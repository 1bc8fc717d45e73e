package dev.belljar.vm.gate.net;

import dev.belljar.vm.gate.descriptor.BlockedCalls;
import dev.belljar.vm.gate.policy.Access;
import dev.belljar.vm.gate.policy.AccessPolicy;
import dev.belljar.vm.gate.policy.DeniedException;
import dev.belljar.vm.gate.poll.Readiness;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ProtocolFamily;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.UnknownHostException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens sockets and looks up names, and asks the policy about each address. Any thread may use it. */
public final class HostNetwork {
    private static final int MAX_REMEMBERED_ADDRESSES = 4096;
    private static final int MAX_NAMES_PER_ADDRESS = 64;
    private static final String LOOK_UP_THREAD = "belljar-resolver";

    private final AccessPolicy policy;
    private final BlockedCalls blockedCalls;
    private final Readiness readiness;

    /** The names under which the guest found each address, so that a grant can name a host. */
    private final SequencedMap<InetAddress, SequencedSet<String>> knownNames = new LinkedHashMap<>();

    public HostNetwork(AccessPolicy policy, BlockedCalls blockedCalls, Readiness readiness) {
        this.policy = policy;
        this.blockedCalls = blockedCalls;
        this.readiness = readiness;
    }

    public boolean supportsIpv6() throws IOException {
        try {
            SocketChannel.open(StandardProtocolFamily.INET6).close();
            return true;
        } catch (UnsupportedOperationException _) {
            return false;
        }
    }

    public StreamSocket openStream(ProtocolFamily family) throws IOException {
        return new StreamSocket(this, family, SocketChannel.open(family));
    }

    public ListeningSocket openListener(ProtocolFamily family) throws IOException {
        return new ListeningSocket(this, family, ServerSocketChannel.open(family));
    }

    public PacketSocket openDatagram(ProtocolFamily family) throws IOException {
        return new PacketSocket(this, family, DatagramChannel.open(family));
    }

    public List<InetAddress> lookUp(String name) throws IOException {
        policy.check(new Access.Resolve(name));
        List<InetAddress> found =
                List.of(blockedCalls.awaitOnOtherThread(LOOK_UP_THREAD, () -> InetAddress.getAllByName(name)));
        if (!policy.isUnrestricted()) {
            found.forEach(address -> remember(address, name));
        }
        return found;
    }

    /** Fails if the address has no name, or if the guest may not learn it. */
    public String nameOf(InetAddress address) throws IOException {
        String literal = address.getHostAddress();
        String name = policy.allows(new Access.Resolve(literal))
                ? blockedCalls.awaitOnOtherThread(LOOK_UP_THREAD, address::getCanonicalHostName)
                : literal;
        if (name.equals(literal)) {
            throw new UnknownHostException();
        }
        return name;
    }

    /** The machine's name, or "localhost" for a guest that may not know it. */
    public String localName() throws IOException {
        return policy.allows(new Access.InspectNetwork())
                ? Files.readString(Path.of("/proc/sys/kernel/hostname")).strip()
                : "localhost";
    }

    public List<NetworkInterface> interfaces() throws SocketException {
        policy.check(new Access.InspectNetwork());
        return NetworkInterface.networkInterfaces().toList();
    }

    /** The interfaces and their subinterfaces. */
    public Optional<NetworkInterface> findInterface(Predicate<NetworkInterface> wanted) throws SocketException {
        return interfaces().stream()
                .flatMap(parent -> Stream.concat(Stream.of(parent), parent.subInterfaces()))
                .filter(wanted)
                .findFirst();
    }

    public Optional<NetworkInterface> interfaceWith(InetAddress address) throws SocketException {
        return findInterface(each -> each.inetAddresses().anyMatch(address::equals));
    }

    /** Whether an interface has the address. Finding the loopback address asks this, and needs no grant. */
    public boolean isLocal(InetAddress address) throws SocketException {
        return address.isLoopbackAddress()
                ? NetworkInterface.getByInetAddress(address) != null
                : interfaceWith(address).isPresent();
    }

    public Optional<NetworkInterface> interfaceAt(int index) throws SocketException {
        return findInterface(each -> each.getIndex() == index);
    }

    public boolean isReachable(InetAddress address, @Nullable NetworkInterface through, int hops, int timeoutMillis)
            throws IOException {
        int echoPort = 7;
        checkConnect(new InetSocketAddress(address, echoPort));
        return blockedCalls.awaitOnOtherThread("belljar-ping", () -> address.isReachable(through, hops, timeoutMillis));
    }

    /** The lowest and the highest port that the system hands out. */
    public int[] ephemeralPorts() throws IOException {
        String range = Files.readAllLines(Path.of("/proc/sys/net/ipv4/ip_local_port_range"))
                .getFirst();
        return Arrays.stream(range.strip().split("\\s+"))
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    Readiness readiness() {
        return readiness;
    }

    boolean isUnrestricted() {
        return policy.isUnrestricted();
    }

    void checkConnect(InetSocketAddress remote) {
        if (!policy.isUnrestricted()) {
            policy.check(connecting(remote));
        }
    }

    boolean mayTalkTo(InetSocketAddress remote) {
        return policy.allows(connecting(remote));
    }

    void checkListen(InetSocketAddress local) {
        if (!policy.isUnrestricted()) {
            policy.check(new Access.Listen(local.getAddress(), local.getPort(), namesOf(local.getAddress())));
        }
    }

    /** Closes the connection if the guest may not have it. */
    void checkAccepted(SocketChannel accepted) throws IOException {
        if (!policy.isUnrestricted() && accepted.getRemoteAddress() instanceof InetSocketAddress remote) {
            try {
                policy.check(new Access.Accept(remote.getAddress(), remote.getPort(), namesOf(remote.getAddress())));
            } catch (DeniedException denied) {
                accepted.close();
                throw denied;
            }
        }
    }

    private Access connecting(InetSocketAddress remote) {
        return new Access.Connect(remote.getAddress(), remote.getPort(), namesOf(remote.getAddress()));
    }

    private synchronized List<String> namesOf(InetAddress address) {
        SequencedSet<String> names = knownNames.get(address);
        return names == null ? List.of() : List.copyOf(names.reversed());
    }

    private synchronized void remember(InetAddress address, String name) {
        SequencedSet<String> names = knownNames.getOrDefault(address, new LinkedHashSet<>());
        names.addLast(name);
        knownNames.putLast(address, names);
        if (names.size() > MAX_NAMES_PER_ADDRESS) {
            names.removeFirst();
        }
        if (knownNames.size() > MAX_REMEMBERED_ADDRESSES) {
            knownNames.pollFirstEntry();
        }
    }
}
