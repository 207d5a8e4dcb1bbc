package dev.reprise.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Passes HTTP requests on to a local server, one to a connection, and spoils those that a test picks. */
final class FlakyProxy implements AutoCloseable {
    enum Fault {
        NONE,
        SLOW_DOWN,
        CUT_REQUEST,
        CUT_REPLY,
        HOLD_REQUEST
    }

    private static final Pattern LENGTH = Pattern.compile("(?im)^content-length: (\\d+)");

    /** The first line of each. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    final List<Fault> faults = new CopyOnWriteArrayList<>();
    volatile Function<String, Fault> picker = request -> Fault.NONE;
    private final ServerSocket server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    FlakyProxy(int port) throws IOException {
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = server.accept();
                    threads.execute(() -> pass(client, port));
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
    }

    String url() {
        return "http://127.0.0.1:" + server.getLocalPort();
    }

    private void pass(Socket client, int port) {
        try (client;
                Socket onward = new Socket(InetAddress.getLoopbackAddress(), port)) {
            InputStream in = new BufferedInputStream(client.getInputStream());
            String head = readHead(in);
            if (head.contains("100-continue")) {
                client.getOutputStream().write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
            }
            byte[] body = in.readNBytes(LENGTH.matcher(head)
                    .results()
                    .mapToInt(match -> Integer.parseInt(match.group(1)))
                    .sum());
            String request = head.lines().findFirst().orElseThrow();
            Fault fault = picker.apply(request);
            requests.add(request);
            faults.add(fault);
            if (fault == Fault.SLOW_DOWN) {
                client.getOutputStream()
                        .write("HTTP/1.1 503 Slow Down\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
                                .getBytes(ISO_8859_1));
                return;
            }
            boolean isCut = fault == Fault.CUT_REQUEST || fault == Fault.HOLD_REQUEST;
            onward.getOutputStream()
                    .write(head.replaceAll("(?im)^(expect|connection):.*\r\n", "")
                            .replace("\r\n\r\n", "\r\nConnection: close\r\n\r\n")
                            .getBytes(ISO_8859_1));
            onward.getOutputStream().write(body, 0, isCut ? body.length / 2 : body.length);
            if (fault == Fault.HOLD_REQUEST) {
                in.readAllBytes();
            } else if (!isCut) {
                byte[] reply = onward.getInputStream().readAllBytes();
                client.getOutputStream().write(reply, 0, fault == Fault.CUT_REPLY ? reply.length - 10 : reply.length);
            }
        } catch (IOException hungUp) {
            // The other side sees that.
        }
    }

    private static String readHead(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            head.append((char) new DataInputStream(in).readUnsignedByte());
        }
        return head.toString();
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdown();
    }
}
