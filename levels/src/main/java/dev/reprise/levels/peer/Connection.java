package dev.reprise.levels.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import javax.net.ssl.SSLSocket;

/**
 * One TLS connection between a courier and a peer, which carries messages: one request, then its reply.
 *
 * <pre>
 * | kind: 1 | folder | name | length: 4 | body |
 * </pre>
 *
 * The texts are as {@link DataOutputStream#writeUTF} has them. A socket has no time limit for writes, so a timer closes
 * a connection that makes no progress.
 */
final class Connection implements AutoCloseable {
    static final int STEP = 256 << 10;

    static final int FOLDERS = 'F';
    static final int LIST = 'L';
    static final int GET = 'G';
    static final int PUT = 'P';
    static final int COMMIT = 'C';
    static final int DELETE = 'D';

    static final int DONE = 'd';
    static final int MISSING = 'm';
    static final int FULL = 'f';
    static final int REFUSED = 'r';

    private static final Timer TIMER = new Timer("reprise-timeouts", true);
    private static final long CHECK_MILLIS = 500;

    private final BatchedSocket plain;
    private final Duration stall;
    private final DataInputStream in;
    private final DataOutputStream out;
    private volatile long deadline;
    private volatile boolean isResting;
    private volatile boolean hasTimedOut;

    private final TimerTask watch = new TimerTask() {
        @Override
        public void run() {
            if (System.nanoTime() - deadline > 0) {
                hasTimedOut = !isResting;
                close();
            }
        }
    };

    record Head(int kind, String folder, String name, int length) {}

    /**
     * Makes the handshake, or else closes the socket.
     *
     * @param stall how long each {@link #STEP} may take, and the handshake
     */
    Connection(BatchedSocket plain, Tls tls, boolean isClient, Duration stall) throws IOException {
        this.plain = plain;
        this.stall = stall;
        allow(stall);
        TIMER.schedule(watch, CHECK_MILLIS, CHECK_MILLIS);
        try {
            plain.setTcpNoDelay(true);
            SSLSocket socket = tls.secure(plain, isClient);
            in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        } catch (IOException e) {
            close();
            throw explain(e);
        }
    }

    /** It is closed unless it is used in this time, which then is no stall. */
    void rest(Duration time) {
        allow(time);
        isResting = true;
    }

    private void allow(Duration time) {
        isResting = false;
        deadline = System.nanoTime() + time.toNanos();
    }

    /** Tells the timer's doing from other failures. */
    IOException explain(IOException failure) {
        return hasTimedOut ? new SocketTimeoutException("timed out") : failure;
    }

    Head readHead(Duration within) throws IOException {
        allow(within);
        return new Head(in.readUnsignedByte(), in.readUTF(), in.readUTF(), in.readInt());
    }

    void read(byte[] bytes, int length) throws IOException {
        for (int at = 0; at < length; at += STEP) {
            allow(stall);
            in.readFully(bytes, at, Math.min(STEP, length - at));
        }
    }

    void writeHead(Head head) throws IOException {
        allow(stall);
        plain.startBatch();
        out.writeByte(head.kind);
        out.writeUTF(head.folder);
        out.writeUTF(head.name);
        out.writeInt(head.length);
    }

    void write(byte[] bytes, int length) throws IOException {
        for (int at = 0; at < length; at += STEP) {
            allow(stall);
            out.write(bytes, at, Math.min(STEP, length - at));
        }
    }

    void flush() throws IOException {
        out.flush();
        plain.endBatch();
    }

    static byte[] join(List<String> names) {
        return String.join("\n", names).getBytes(UTF_8);
    }

    static List<String> split(byte[] body) {
        return new String(body, UTF_8).lines().toList();
    }

    /** Without TLS's farewell, which could block. Lengths show whether a message is whole. */
    @Override
    public void close() {
        watch.cancel();
        try {
            plain.close();
        } catch (IOException e) {
            // There is nothing more to say on it.
        }
    }
}
