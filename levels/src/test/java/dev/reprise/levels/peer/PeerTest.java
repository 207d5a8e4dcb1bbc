package dev.reprise.levels.peer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.levels.LocalPeer;
import dev.reprise.levels.format.Secret;
import dev.reprise.levels.shelf.Shelf;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class PeerTest {
    private static final String JOB = "0123456789ab";
    private static final Tls TLS = new Tls(LocalPeer.SECRET);
    private static final byte[] DATA = new byte[300_000];

    @TempDir
    Path scratch;

    private LocalPeer peer;
    private Shelf shelf;

    @BeforeEach
    void start() {
        new Random(1).nextBytes(DATA);
        peer = new LocalPeer(scratch.resolve("peer"), 1 << 20);
        shelf = shelfAt(peer.address());
    }

    @AfterEach
    void stop() throws Exception {
        peer.close();
    }

    @Test
    void objectsOutliveThePeersProcessAndAreItsOwnersAlone() throws Exception {
        put(shelf, "a");
        peer.close();
        Path leftover = Files.createFile(peer.directory.resolve(JOB).resolve("temporary-1"));
        peer.start(0);

        assertArrayEquals(DATA, shelf.get(JOB, "a"));
        assertEquals(List.of(JOB), shelf.folders());
        assertFalse(Files.exists(leftover));
        assertEquals(
                "rw-------",
                PosixFilePermissions.toString(Files.getPosixFilePermissions(leftover.resolveSibling("a"))));
        shelf.delete(JOB, List.of("a", "absent"));
        assertEquals(List.of(), shelf.list(JOB));
        assertThrows(NoSuchFileException.class, () -> shelf.get(JOB, "a"));
    }

    @Test
    void aWrongSecretIsRefused() {
        Shelf stranger =
                new PeerShelf(peer.address(), new Tls(new Secret("another secret, just as long")), PeerShelf.STALL);

        assertRefused(() -> put(stranger, "a"), "another secret");
        assertFalse(Files.exists(peer.directory.resolve(JOB)));
    }

    @Test
    void soIsAClientThatBelievesAnyPeerAndProvesNothing() throws Exception {
        SSLContext context = SSLContext.getInstance("TLSv1.3");
        context.init(null, new TrustManager[] {new Credulous()}, null);

        try (Socket socket = context.getSocketFactory()
                .createSocket(peer.address().host(), peer.address().port())) {
            assertThrows(IOException.class, () -> {
                socket.getOutputStream().write(new byte[] {Connection.FOLDERS, 0, 0, 0, 0, 0, 0, 0, 0});
                new DataInputStream(socket.getInputStream()).readByte();
            });
        }
    }

    @Test
    void aBitThatIsFlippedOnTheWayStoresNothing() throws Exception {
        try (Tap tap = new Tap(peer.address(), 200_000)) {
            assertThrows(IOException.class, () -> put(shelfAt(tap.address()), "a"));
        }

        assertFalse(shelf.list(JOB).contains("a"));
    }

    @Test
    void aRecordedConnectionShowsNothingAndCannotBeReplayed() throws Exception {
        byte[] recorded;
        try (Tap tap = new Tap(peer.address(), -1)) {
            put(shelfAt(tap.address()), "a");
            recorded = tap.recorded.toByteArray();
        }
        shelf.delete(JOB, List.of("a"));

        try (Socket socket = new Socket(peer.address().host(), peer.address().port())) {
            socket.getOutputStream().write(recorded);
            socket.getInputStream().readAllBytes();
        } catch (IOException cutOff) {
            // The peer hangs up as soon as it sees through it.
        }

        assertEquals(List.of(), shelf.list(JOB));
        String seen = HexFormat.of().formatHex(recorded);
        assertTrue(recorded.length > DATA.length);
        assertFalse(seen.contains(HexFormat.of().formatHex(DATA, 0, 16))
                || seen.contains(HexFormat.of().formatHex(JOB.getBytes(UTF_8))));
    }

    @Test
    void anOversizedRequestIsRefusedUnread() throws Exception {
        for (Connection.Head head : List.of(
                new Connection.Head(Connection.PUT, JOB, "a", Shelf.MOST_BYTES + 1),
                new Connection.Head(Connection.PUT, JOB, "a", -1),
                new Connection.Head(Connection.DELETE, JOB, "", 1 << 20))) {
            BatchedSocket socket = new BatchedSocket();
            socket.connect(
                    new InetSocketAddress(peer.address().host(), peer.address().port()));
            try (Connection connection = new Connection(socket, TLS, true, PeerShelf.STALL)) {
                connection.writeHead(head);
                connection.flush();
                assertEquals(
                        Connection.REFUSED, connection.readHead(PeerShelf.STALL).kind());
            }
        }

        assertEquals(List.of(), shelf.folders());
    }

    @Test
    void noNameLeadsOutOfItsDirectory() throws Exception {
        Path outside = Files.createDirectory(scratch.resolve("outside"));
        Path victim = Files.writeString(outside.resolve("a"), "mine");
        Files.createSymbolicLink(peer.directory.resolve("ffffffffffff"), outside);
        put(shelf, "a");
        Files.createSymbolicLink(peer.directory.resolve(JOB).resolve("link"), victim);

        for (List<String> path : List.of(
                List.of("../outside", "a"),
                List.of(outside.toString(), "a"),
                List.of("ffffffffffff", "a"),
                List.of(JOB, "../../outside/a"),
                List.of(JOB, victim.toString()),
                List.of(JOB, ".."),
                List.of("", "lock"),
                List.of(JOB, "a\0"),
                List.of(JOB, "a".repeat(101)))) {
            assertThrows(
                    IOException.class, () -> shelf.put(path.get(0), path.get(1), DATA, 10, false), path.toString());
            assertThrows(IOException.class, () -> shelf.get(path.get(0), path.get(1)), path.toString());
            assertThrows(IOException.class, () -> shelf.delete(path.get(0), List.of(path.get(1))), path.toString());
        }
        assertThrows(IOException.class, () -> shelf.list(".."));
        assertThrows(IOException.class, () -> shelf.get(JOB, "link"));
        put(shelf, "link");

        assertEquals("mine", Files.readString(victim));
    }

    @Test
    void theQuotaHoldsUntilRoomIsFreed() throws Exception {
        for (String name : List.of("a", "b", "a", "c")) {
            put(shelf, name);
        }

        assertTrue(assertThrows(Shelf.Full.class, () -> put(shelf, "d"))
                .getMessage()
                .contains("quota of 1.0 MiB"));
        shelf.delete(JOB, List.of("a"));
        put(shelf, "d");
        assertEquals(Set.of("b", "c", "d"), Set.copyOf(shelf.list(JOB)));
    }

    @Test
    void aSilentPeerIsGivenUpOnAndSilentClientsKeepNobodyOut() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Address address = new Address(peer.address().host(), silent.getLocalPort());
            assertRefused(() -> new PeerShelf(address, TLS, Duration.ofMillis(100)).folders(), "does not answer");
        }
        List<Socket> idlers = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            idlers.add(new Socket(peer.address().host(), peer.address().port()));
        }

        put(shelf, "a");
        for (Socket idler : idlers) {
            idler.close();
        }
    }

    private static Shelf shelfAt(Address address) {
        return new PeerShelf(address, TLS, PeerShelf.STALL);
    }

    private static void put(Shelf shelf, String name) throws IOException {
        shelf.put(JOB, name, DATA, DATA.length, false);
    }

    private static void assertRefused(Executable request, String why) {
        String message = assertThrows(IOException.class, request).getMessage();
        assertTrue(message.contains(why), message);
    }

    private static final class Credulous implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
