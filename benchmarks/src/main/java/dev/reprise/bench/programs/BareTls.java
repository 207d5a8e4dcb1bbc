package dev.reprise.bench.programs;

import dev.reprise.levels.format.Secret;
import dev.reprise.levels.peer.Tls;
import java.io.EOFException;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;

/**
 * One TLS connection like a courier's, from memory to nowhere. With no arguments it prints its port and receives; with
 * a host, a port and a size it sends, and prints the MB/s of the best round.
 */
public final class BareTls {
    private static final int ROUNDS = 3;
    private static final int STEP = 256 << 10;

    private BareTls() {}

    public static void main(String[] args) throws IOException {
        Tls tls = new Tls(new Secret(null));
        byte[] buffer = new byte[STEP];
        if (args.length == 0) {
            try (ServerSocket server = new ServerSocket(0)) {
                System.out.println(server.getLocalPort());
                receive(tls.secure(server.accept(), false), buffer);
            }
        } else {
            System.out.println(send(
                    tls.secure(new Socket(args[0], Integer.parseInt(args[1])), true), buffer, Long.parseLong(args[2])));
        }
    }

    private static void receive(Socket socket, byte[] buffer) throws IOException {
        while (socket.getInputStream().readNBytes(buffer, 0, STEP) == STEP) {
            if (buffer[0] != 0) {
                socket.getOutputStream().write(0);
            }
        }
    }

    private static double send(Socket socket, byte[] buffer, long bytes) throws IOException {
        long best = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            for (long left = bytes; left > 0; left -= STEP) {
                // The last step of a round asks for an answer.
                buffer[0] = (byte) (left <= STEP ? 1 : 0);
                socket.getOutputStream().write(buffer);
            }
            if (socket.getInputStream().read() < 0) {
                throw new EOFException();
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        socket.close();
        return 1e3 * bytes / best;
    }
}
