package dev.reprise.levels.peer;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Stands between one client and a peer: records what the client sends, and may flip one of its bits. */
final class Tap implements AutoCloseable {
    final ByteArrayOutputStream recorded = new ByteArrayOutputStream();
    private final ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());

    Tap(Address peer, long flipAt) throws IOException {
        new Thread(() -> {
                    try (Socket client = server.accept();
                            Socket onward = new Socket(peer.host(), peer.port())) {
                        new Thread(() -> pass(onward, client, OutputStream.nullOutputStream(), -1)).start();
                        pass(client, onward, recorded, flipAt);
                    } catch (IOException closed) {
                        // The test is over.
                    }
                })
                .start();
    }

    Address address() {
        return new Address(server.getInetAddress().getHostAddress(), server.getLocalPort());
    }

    private static void pass(Socket from, Socket to, OutputStream record, long flipAt) {
        byte[] buffer = new byte[4096];
        try (to) {
            for (int count, at = 0; (count = from.getInputStream().read(buffer)) > 0; at += count) {
                if (flipAt >= at && flipAt < at + count) {
                    buffer[(int) (flipAt - at)] ^= 1;
                }
                record.write(buffer, 0, count);
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException closed) {
            // So is the other side now.
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
