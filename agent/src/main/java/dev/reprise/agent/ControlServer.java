package dev.reprise.agent;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.os.ControlSocket;
import dev.reprise.agent.os.Task;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Turns each connection to the job's {@link ControlSocket} into a request, and answers it with the outcome. */
final class ControlServer {
    private final Requests requests;
    private @Nullable ServerSocketChannel server;
    private @Nullable Path socket;
    private boolean isClosed;

    private ControlServer(Requests requests) {
        this.requests = requests;
    }

    static ControlServer start(ThreadGroup threads, Requests requests) {
        ControlServer control = new ControlServer(requests);
        // A thread that is still in accept() would also hold up the JVM's exit.
        Runtime.getRuntime().addShutdownHook(new Thread(threads, control::close, "reprise-control-close"));
        Task.start(threads, "control", control::serve);
        return control;
    }

    private void serve() {
        try {
            ServerSocketChannel listener = listen();
            while (true) {
                SocketChannel client = listener.accept();
                requests.add(outcome -> reply(client, outcome));
            }
        } catch (ClosedChannelException e) {
            // The JVM is exiting.
        } catch (IOException e) {
            LOG.warn("The checkpoint command will not reach this job ({}). Send it USR1 instead.", e.toString());
        }
    }

    private synchronized ServerSocketChannel listen() throws IOException {
        if (isClosed) {
            throw new ClosedChannelException();
        }
        long pid = ProcessHandle.current().pid();
        Path path = ControlSocket.of(pid);
        ControlSocket.secureDirectory(path, pid);
        removeStale(path);
        socket = path;
        server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(path));
        return server;
    }

    /** Jobs that were killed leave their sockets behind. */
    private static void removeStale(Path own) throws IOException {
        String name = String.valueOf(own.getFileName());
        String namespace = name.substring(0, name.indexOf('-') + 1);
        try (DirectoryStream<Path> sockets = Files.newDirectoryStream(own.resolveSibling("."))) {
            for (Path other : sockets) {
                String otherName = String.valueOf(other.getFileName());
                if (otherName.equals(name)
                        || (otherName.startsWith(namespace)
                                && !Files.exists(Path.of("/proc", otherName.substring(namespace.length()))))) {
                    Files.deleteIfExists(other);
                }
            }
        }
    }

    private static void reply(SocketChannel client, Outcome outcome) {
        char status = (char) (outcome.isCommitted() ? ControlSocket.SUCCESS : ControlSocket.FAILURE);
        try (client) {
            client.write(StandardCharsets.UTF_8.encode(status + outcome.message()));
        } catch (IOException e) {
            // The client has gone, and the outcome is on stderr too.
        }
    }

    synchronized void close() {
        isClosed = true;
        try {
            if (server != null && socket != null) {
                server.close();
                Files.deleteIfExists(socket);
            }
        } catch (IOException e) {
            // The next job to start removes it.
        }
    }
}
