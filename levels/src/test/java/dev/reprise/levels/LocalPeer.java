package dev.reprise.levels;

import dev.reprise.levels.format.Secret;
import dev.reprise.levels.peer.Address;
import dev.reprise.levels.peer.Peer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A real peer in this JVM, which can be stopped and started again on its port. */
public final class LocalPeer implements AutoCloseable {
    public static final Secret SECRET = new Secret("a secret for the tests alone");

    public final Path directory;
    public final List<String> said = new CopyOnWriteArrayList<>();
    private Peer peer;
    private Thread thread;
    private int port;

    public LocalPeer(Path directory, long quota) {
        this.directory = directory;
        start(quota);
    }

    public void start(long quota) {
        peer = new Peer(
                directory, new InetSocketAddress(InetAddress.getLoopbackAddress(), port), quota, SECRET, said::add);
        port = peer.port();
        thread = new Thread(peer::serve);
        thread.start();
    }

    public Address address() {
        return new Address(InetAddress.getLoopbackAddress().getHostAddress(), port);
    }

    @Override
    public void close() throws IOException, InterruptedException {
        peer.close();
        thread.join();
    }
}
