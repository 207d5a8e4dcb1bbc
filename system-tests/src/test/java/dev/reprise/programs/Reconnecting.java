package dev.reprise.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Talks to itself over sockets of each kind, which a CRaC resource closes, keeps hold of, and replaces. */
public final class Reconnecting {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final ServerSocket server = new ServerSocket(0, 2, ANY_PORT.getAddress());
    private final Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
    private final Socket accepted = server.accept();
    private final OutputStream out = client.getOutputStream();
    private final BufferedReader in = new BufferedReader(new InputStreamReader(accepted.getInputStream(), UTF_8));
    private final ServerSocketChannel listener = ServerSocketChannel.open().bind(ANY_PORT);
    private final SocketChannel channel = SocketChannel.open(listener.getLocalAddress());
    private final Selector selector = Selector.open();
    private final SelectionKey key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
    private final DatagramSocket datagrams = new DatagramSocket(ANY_PORT);
    private final ServerSocketChannel unix =
            ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of("socket"));

    static Reconnecting link;

    private Reconnecting() throws IOException {}

    void close() throws IOException {
        for (Closeable part : List.of(server, client, accepted, listener, channel, selector, datagrams, unix)) {
            part.close();
        }
        Files.deleteIfExists(Path.of("socket"));
    }

    String echo(String text) throws IOException {
        out.write((text + "\n").getBytes(UTF_8));
        return in.readLine();
    }

    static void reopen() throws IOException {
        Reconnecting old = link;
        old.close();
        old.selector.wakeup();
        try {
            old.echo("lost");
        } catch (IOException e) {
            Notified.say(e.getMessage() + " " + old.key.isValid() + " "
                    + (old.client.getPort() == old.server.getLocalPort()));
        }
        link = new Reconnecting();
    }

    public static void main(String[] args) throws Exception {
        link = new Reconnecting();
        Notified.register(() -> link.close(), Reconnecting::reopen);
        Notified.say(link.echo("first"));
        Go.await();
        Notified.checkpoint(1);
        Notified.say(link.echo("second"));
    }
}
