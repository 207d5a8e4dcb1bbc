package dev.reprise.programs;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** A server whose only thread waits in accept, and which a CRaC resource stops and starts. Its third start is its last. */
public final class Serving {
    static ServerSocket server;
    static Thread acceptor;
    static int starts;

    private Serving() {}

    static void start() throws IOException {
        server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        acceptor = new Thread(Serving::serve);
        acceptor.start();
    }

    static void serve() {
        Notified.say("serving " + ++starts);
        try {
            while (starts < 3) {
                server.accept().close();
            }
        } catch (IOException closed) {
            // That is how it is stopped.
        }
    }

    static void stop() throws Exception {
        server.close();
        acceptor.join();
    }

    public static void main(String[] args) throws IOException {
        Notified.register(Serving::stop, Serving::start);
        start();
    }
}
