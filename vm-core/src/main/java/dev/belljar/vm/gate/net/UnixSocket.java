package dev.belljar.vm.gate.net;

import dev.belljar.vm.gate.files.FileNames;
import dev.belljar.vm.gate.files.PathGuard;
import dev.belljar.vm.gate.files.PathGuard.Permit;
import dev.belljar.vm.gate.files.PathGuard.Use;
import java.io.IOException;
import java.net.BindException;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/**
 * A Unix domain socket. The host must know at the start whether a socket will listen, and the guest says so only
 * after binding. So binding waits for the next step, which may exchange the channel.
 */
public final class UnixSocket extends GuestSocket {
    private static final int MAX_ADDRESS_BYTES = 106;

    private final PathGuard guard;
    private volatile SelectableChannel channel;
    private @Nullable Path pendingPath;
    private byte[] localName;

    public UnixSocket(HostNetwork network, PathGuard guard) throws IOException {
        this(network, guard, SocketChannel.open(StandardProtocolFamily.UNIX), new byte[0]);
    }

    private UnixSocket(HostNetwork network, PathGuard guard, SocketChannel channel, byte[] localName)
            throws IOException {
        super(network);
        this.guard = guard;
        this.channel = channel.configureBlocking(false);
        this.localName = localName;
    }

    @Override
    protected SelectableChannel channel() {
        return channel;
    }

    /** Binds a path, which the guest knows by this name. */
    public synchronized void bind(Path path, byte[] name) throws IOException {
        try (Permit permit = guard.permit(path, Use.SOCKET, false)) {
            if (Files.exists(addressOf(permit).getPath(), LinkOption.NOFOLLOW_LINKS)) {
                throw new BindException("Address already in use");
            }
        }
        pendingPath = path;
        localName = name;
    }

    public synchronized void listen(int backlog) throws IOException {
        if (pendingPath == null) {
            throw new SocketException("Invalid argument");
        }
        try (Permit permit = guard.permit(takePendingPath(), Use.SOCKET, false)) {
            ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
            try {
                listener.setOption(
                        StandardSocketOptions.SO_RCVBUF, connection().getOption(StandardSocketOptions.SO_RCVBUF));
                listener.bind(addressOf(permit), backlog).configureBlocking(false);
            } catch (IOException failure) {
                listener.close();
                throw failure;
            }
            disconnect();
            channel = listener;
        }
    }

    public synchronized byte[] localName() throws IOException {
        bindAsClient();
        return localName;
    }

    public synchronized void connect(Path path) throws IOException {
        bindAsClient();
        try (Permit permit = guard.permit(path, Use.SOCKET, true)) {
            UnixDomainSocketAddress address = addressOf(permit);
            SocketChannel connection = connection();
            // Nothing tells a selector that a full queue has room again, so this wait is the host's. Closing ends it.
            connection.configureBlocking(isBlocking() && !connection.isRegistered());
            connection.connect(address);
            connection.configureBlocking(false);
        }
    }

    /** Null if none is waiting and the call either may not wait or was woken. */
    public @Nullable UnixSocket accept() throws IOException {
        if (!(channel instanceof ServerSocketChannel listener)) {
            throw new SocketException("Invalid argument");
        }
        SocketChannel accepted = acceptFrom(listener);
        return accepted == null ? null : new UnixSocket(network, guard, accepted, localName());
    }

    public byte[] remoteName() throws IOException {
        return connection().getRemoteAddress() instanceof UnixDomainSocketAddress remote
                ? FileNames.bytesOf(remote.getPath())
                : new byte[0];
    }

    /** The peer's user number in the high half and its group number in the low. */
    public long peerCredentials() throws IOException {
        jdk.net.UnixDomainPrincipal peer = connection().getOption(ExtendedSocketOptions.SO_PEERCRED);
        // The host gives a principal's number only as its hash code.
        return (long) peer.user().hashCode() << Integer.SIZE
                | Integer.toUnsignedLong(peer.group().hashCode());
    }

    private void bindAsClient() throws IOException {
        if (pendingPath != null) {
            try (Permit permit = guard.permit(takePendingPath(), Use.SOCKET, false)) {
                connection().bind(addressOf(permit));
            }
        }
    }

    private Path takePendingPath() {
        Path path = Objects.requireNonNull(pendingPath);
        pendingPath = null;
        return path;
    }

    private static UnixDomainSocketAddress addressOf(Permit permit) throws SocketException {
        if (!FileNames.isOnHost(permit.path())) {
            throw new SocketException("This file system cannot hold a socket");
        }
        Path path = permit.path();
        Path here = Path.of("").toAbsolutePath();
        // The guest's name may have been short only because it was relative.
        boolean shorten = FileNames.bytesOf(path).length > MAX_ADDRESS_BYTES && path.startsWith(here);
        return UnixDomainSocketAddress.of(shorten ? here.relativize(path) : path);
    }
}
