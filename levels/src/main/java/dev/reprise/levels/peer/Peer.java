package dev.reprise.levels.peer;

import dev.reprise.levels.format.Inventory;
import dev.reprise.levels.format.Secret;
import dev.reprise.levels.shelf.DirectoryShelf;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Units;
import dev.reprise.storage.Failures;
import dev.reprise.storage.StoreLock;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;

/** Holds other nodes' snapshots in a directory, for whoever has the secret. */
public final class Peer implements AutoCloseable {
    private static final int MOST_CONNECTIONS = 1024;

    /** Beyond these, a newcomer displaces the oldest, so that strangers cannot keep jobs out by holding still. */
    private static final int MOST_HANDSHAKES = 128;

    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final StoreLock lock;
    private final DirectoryShelf shelf;
    private final Quota quota;
    private final Tls tls;
    private final BatchedSocket.Server server;
    private final Consumer<String> say;
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();
    private final BlockingQueue<Socket> shakingHands = new ArrayBlockingQueue<>(MOST_HANDSHAKES);
    private String lastComplaint = "";
    private long complainedAt;

    /** @param quota 0 for the default */
    public Peer(Path directory, InetSocketAddress address, long quota, Secret secret, Consumer<String> say) {
        this.say = say;
        lock = StoreLock.take(directory);
        shelf = new DirectoryShelf(directory, false);
        tls = new Tls(secret);
        try {
            for (String folder : shelf.folders()) {
                shelf.delete(folder, new Inventory(shelf.list(folder)).leftovers);
            }
            this.quota = new Quota(shelf, directory, quota);
        } catch (IOException e) {
            throw Failures.cannot("keep snapshots in", directory, e);
        }
        try {
            server = new BatchedSocket.Server();
            server.setReuseAddress(true);
            server.bind(address, MOST_CONNECTIONS);
        } catch (IOException e) {
            throw new RepriseException(
                    "Cannot listen on " + address.getHostString() + ", port " + address.getPort() + " ("
                            + e.getMessage() + "). Choose another --port or --host.",
                    e);
        }
        say.accept("peer listening on port " + port() + ": " + directory + " holds " + Units.bytes(this.quota.held())
                + " of at most " + Units.bytes(this.quota.limit));
    }

    public int port() {
        return server.getLocalPort();
    }

    /** Returns when it is closed. */
    public void serve() {
        while (!server.isClosed()) {
            try {
                admit(server.accept());
            } catch (IOException e) {
                if (!server.isClosed()) {
                    complain("cannot accept a connection: " + e.getMessage());
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
                }
            }
        }
    }

    private void admit(BatchedSocket socket) throws IOException {
        if (open.size() >= MOST_CONNECTIONS) {
            complain("refused a connection, as " + MOST_CONNECTIONS + " are open");
            socket.close();
            return;
        }
        while (!shakingHands.offer(socket)) {
            Socket oldest = shakingHands.poll();
            if (oldest != null) {
                oldest.close();
            }
        }
        open.add(socket);
        Thread thread = new Thread(() -> serve(socket), "reprise-peer");
        thread.setDaemon(true);
        thread.start();
    }

    private void serve(BatchedSocket socket) {
        String from = socket.getInetAddress().getHostAddress();
        boolean isKnown = false;
        try (Connection connection = new Connection(socket, tls, false, PeerShelf.STALL)) {
            isKnown = true;
            shakingHands.remove(socket);
            new Session(connection, shelf, quota, why -> complain("told " + from + " that " + why)).serve();
        } catch (IOException e) {
            if (e instanceof SSLException && !(e.getCause() instanceof IOException)) {
                complain("refused " + from
                        + (isKnown ? ": its data was changed on the way" : ": it did not show that it has the secret"));
            }
        } finally {
            shakingHands.remove(socket);
            open.remove(socket);
        }
    }

    private synchronized void complain(String text) {
        if (!text.equals(lastComplaint) || System.nanoTime() - complainedAt > QUIET_NANOS) {
            lastComplaint = text;
            complainedAt = System.nanoTime();
            say.accept("peer " + text);
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Socket socket : open) {
            socket.close();
        }
        lock.close();
    }
}
