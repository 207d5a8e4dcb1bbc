package dev.reprise.levels.peer;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/**
 * The socket under a TLS connection. The JDK makes a system call or two for each record of 16 KiB, and wakes the other
 * side as often, which costs more than the encryption.
 */
final class BatchedSocket extends Socket {
    private static final int BYTES = 128 << 10;

    private @Nullable InputStream in;
    private @Nullable OutputStream out;
    private boolean isBatching;

    /** Accepts such sockets. */
    static final class Server extends ServerSocket {
        Server() throws IOException {}

        @Override
        public BatchedSocket accept() throws IOException {
            BatchedSocket socket = new BatchedSocket();
            implAccept(socket);
            return socket;
        }
    }

    BatchedSocket() {
        super(Proxy.NO_PROXY);
    }

    /** From now until {@link #endBatch}, it is deaf to TLS's own flushes. */
    void startBatch() {
        isBatching = true;
    }

    void endBatch() throws IOException {
        isBatching = false;
        getOutputStream().flush();
    }

    @Override
    public InputStream getInputStream() throws IOException {
        if (in == null) {
            in = new BufferedInputStream(super.getInputStream(), BYTES);
        }
        return in;
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        if (out == null) {
            out = new BufferedOutputStream(super.getOutputStream(), BYTES) {
                @Override
                public synchronized void flush() throws IOException {
                    if (!isBatching) {
                        super.flush();
                    }
                }
            };
        }
        return out;
    }
}
