package dev.reprise.levels.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.levels.shelf.DirectoryShelf;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.storage.Directories;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** A peer's side of one authenticated connection. */
final class Session {
    /** Longer than a courier keeps a connection that it has no use for. */
    private static final Duration IDLE = Duration.ofMinutes(5);

    /** For a body other than an object. */
    private static final int MOST_LIST_BYTES = Connection.STEP;

    private final Connection connection;
    private final DirectoryShelf shelf;
    private final Quota quota;
    private final Consumer<String> refused;
    private final byte[] buffer = new byte[Connection.STEP];

    /** Of the request's body. */
    private int unread;

    /** In the middle of a reply or a read, after whose failure the connection must end. */
    private boolean isBusy;

    Session(Connection connection, DirectoryShelf shelf, Quota quota, Consumer<String> refused) {
        this.connection = connection;
        this.shelf = shelf;
        this.quota = quota;
        this.refused = refused;
    }

    /** Ends when the connection does. */
    void serve() throws IOException {
        while (true) {
            Connection.Head request = connection.readHead(IDLE);
            boolean isPut = request.kind() == Connection.PUT || request.kind() == Connection.COMMIT;
            int most = isPut ? Shelf.MOST_BYTES : MOST_LIST_BYTES;
            if (request.length() < 0 || request.length() > most) {
                refuse(
                        Connection.REFUSED,
                        "it refuses a request of " + Integer.toUnsignedLong(request.length())
                                + " bytes, as the limit is " + most);
                return;
            }
            unread = request.length();
            isBusy = false;
            try {
                answer(request);
            } catch (IOException e) {
                if (isBusy) {
                    throw e;
                }
                while (unread > 0) {
                    readSome();
                }
                refuse(e instanceof Shelf.Full ? Connection.FULL : Connection.REFUSED, Shelf.why(e));
            }
        }
    }

    private void answer(Connection.Head request) throws IOException {
        if (request.kind() == Connection.PUT || request.kind() == Connection.COMMIT) {
            put(request);
            reply(Connection.DONE, new byte[0]);
            return;
        }
        List<String> names = Connection.split(Arrays.copyOf(buffer, readSome()));
        switch (request.kind()) {
            case Connection.FOLDERS -> reply(Connection.DONE, Connection.join(shelf.folders()));
            case Connection.LIST -> reply(Connection.DONE, Connection.join(shelf.list(request.folder())));
            case Connection.GET -> get(shelf.path(request.folder(), request.name()));
            case Connection.DELETE -> delete(request.folder(), names);
            default -> throw new IOException("it does not know this request. Run the same release on all nodes");
        }
    }

    private void put(Connection.Head request) throws IOException {
        long replaced = Quota.roomOf(shelf.path(request.folder(), request.name()));
        quota.reserve(request.length());
        boolean isKept = false;
        try {
            shelf.put(
                    request.folder(),
                    request.name(),
                    request.length(),
                    this::receive,
                    request.kind() == Connection.COMMIT);
            isKept = true;
            quota.freed(replaced);
        } finally {
            quota.arrived(request.length(), isKept);
        }
    }

    private void receive(FileChannel file) throws IOException {
        for (long offset = 0; unread > 0; ) {
            int count = readSome();
            Directories.write(file, offset, buffer, count);
            offset += count;
        }
    }

    private int readSome() throws IOException {
        int count = Math.min(unread, buffer.length);
        isBusy = true;
        connection.read(buffer, count);
        isBusy = false;
        unread -= count;
        return count;
    }

    private void get(Path path) throws IOException {
        try (InputStream file = Files.newInputStream(path, LinkOption.NOFOLLOW_LINKS)) {
            int length = (int) Math.min(Files.size(path), Shelf.MOST_BYTES);
            startReply(Connection.DONE, length);
            for (int left = length, count; left > 0; left -= count) {
                count = file.readNBytes(buffer, 0, Math.min(left, buffer.length));
                if (count == 0) {
                    throw new EOFException();
                }
                connection.write(buffer, count);
            }
            connection.flush();
        } catch (NoSuchFileException e) {
            reply(Connection.MISSING, new byte[0]);
        }
    }

    private void delete(String folder, List<String> names) throws IOException {
        long room = 0;
        for (String name : names) {
            room += name.startsWith(DirectoryShelf.TEMPORARY) ? 0 : Quota.roomOf(shelf.path(folder, name));
        }
        shelf.delete(folder, names);
        quota.freed(room);
        reply(Connection.DONE, new byte[0]);
    }

    private void refuse(int kind, String why) throws IOException {
        refused.accept(why);
        reply(kind, why.getBytes(UTF_8));
    }

    private void reply(int kind, byte[] body) throws IOException {
        startReply(kind, body.length);
        connection.write(body, body.length);
        connection.flush();
    }

    private void startReply(int kind, int length) throws IOException {
        isBusy = true;
        connection.writeHead(new Connection.Head(kind, "", "", length));
    }
}
