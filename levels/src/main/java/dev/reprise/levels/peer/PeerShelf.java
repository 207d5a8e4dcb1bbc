package dev.reprise.levels.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.levels.shelf.Shelf;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import javax.net.ssl.SSLException;

/** A peer, as a courier sees it. */
public final class PeerShelf implements Shelf {
    public static final Duration STALL = Duration.ofSeconds(10);

    private static final int CONNECT_MILLIS = 4000;
    private static final Duration IDLE = Duration.ofMinutes(2);
    private static final int MOST_NAMES = 1000;
    private static final byte[] NOTHING = {};

    private final Address address;
    private final Tls tls;
    private final Duration stall;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();

    @SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
    private record Reply(int kind, byte[] body) {}

    /** @param stall how long it may make no progress */
    public PeerShelf(Address address, Tls tls, Duration stall) {
        this.address = address;
        this.tls = tls;
        this.stall = stall;
    }

    @Override
    public String name() {
        return "the partner " + address;
    }

    @Override
    public boolean isNear() {
        return true;
    }

    @Override
    public List<String> folders() throws IOException {
        return Connection.split(ask(new Connection.Head(Connection.FOLDERS, "", "", 0), NOTHING));
    }

    @Override
    public List<String> list(String folder) throws IOException {
        return Connection.split(ask(new Connection.Head(Connection.LIST, folder, "", 0), NOTHING));
    }

    @Override
    public byte[] get(String folder, String name) throws IOException {
        return ask(new Connection.Head(Connection.GET, folder, name, 0), NOTHING);
    }

    @Override
    public void put(String folder, String name, byte[] bytes, int length, boolean isCommit) throws IOException {
        ask(new Connection.Head(isCommit ? Connection.COMMIT : Connection.PUT, folder, name, length), bytes);
    }

    @Override
    public void delete(String folder, List<String> names) throws IOException {
        for (int at = 0; at < names.size(); at += MOST_NAMES) {
            byte[] body = Connection.join(names.subList(at, Math.min(names.size(), at + MOST_NAMES)));
            ask(new Connection.Head(Connection.DELETE, folder, "", body.length), body);
        }
    }

    private byte[] ask(Connection.Head request, byte[] body) throws IOException {
        Reply reply;
        try {
            reply = exchange(request, body);
        } catch (IOException e) {
            throw new IOException(explain(e), e);
        }
        byte[] bytes = reply.body;
        return switch (reply.kind) {
            case Connection.DONE -> bytes;
            case Connection.MISSING -> throw new NoSuchFileException(request.name());
            case Connection.FULL -> throw new Full(new String(bytes, UTF_8));
            default -> throw new IOException(new String(bytes, UTF_8));
        };
    }

    private Reply exchange(Connection.Head request, byte[] body) throws IOException {
        Connection kept = idle.poll();
        try {
            if (kept != null) {
                return exchange(kept, request, body);
            }
        } catch (IOException e) {
            // The peer may have been started again, and any request can be repeated.
            for (Connection other; (other = idle.poll()) != null; ) {
                other.close();
            }
            if (e instanceof SocketTimeoutException) {
                throw e;
            }
        }
        return exchange(connect(), request, body);
    }

    private Reply exchange(Connection connection, Connection.Head request, byte[] body) throws IOException {
        try {
            connection.writeHead(request);
            connection.write(body, request.length());
            connection.flush();
            Connection.Head reply = connection.readHead(stall);
            if (reply.length() < 0 || reply.length() > MOST_BYTES) {
                throw new IOException("its reply is too large");
            }
            byte[] bytes = new byte[reply.length()];
            connection.read(bytes, bytes.length);
            connection.rest(IDLE);
            idle.push(connection);
            return new Reply(reply.kind(), bytes);
        } catch (IOException e) {
            connection.close();
            throw connection.explain(e);
        }
    }

    private Connection connect() throws IOException {
        BatchedSocket socket = new BatchedSocket();
        try {
            socket.connect(new InetSocketAddress(address.host(), address.port()), CONNECT_MILLIS);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
        return new Connection(socket, tls, true, stall);
    }

    private static String explain(IOException failure) {
        if (failure.getCause() instanceof Tls.Stranger) {
            return "it has another secret. Give jobs and peers the same one";
        } else if (failure instanceof UnknownHostException) {
            return "its name is not known. Check the spelling";
        } else if (failure instanceof SocketTimeoutException) {
            return "it does not answer. Check that node, and the network";
        } else if (failure instanceof ConnectException) {
            return "nothing listens there. Start a peer on that node and port";
        } else if (failure instanceof SSLException && !(failure.getCause() instanceof IOException)) {
            return "what came from there is not from a peer, or was changed on the way (" + failure.getMessage() + ")";
        }
        return "the connection failed" + (failure.getMessage() == null ? "" : " (" + failure.getMessage() + ")");
    }
}
