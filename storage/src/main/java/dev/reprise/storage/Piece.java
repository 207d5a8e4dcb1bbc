package dev.reprise.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A stretch of a file in a store: the unit in which files are copied to other places. */
public final class Piece {
    /** Each starts at a multiple of this, and only a file's last is shorter. */
    public static final int BYTES = 4 << 20;

    /** The JDK reads through a buffer of its own, which should stay in the core's cache. */
    private static final int STEP = 256 << 10;

    public final String file;
    public final long offset;
    public final int length;
    private final HeldFile source;

    /** Those that lie wholly in it. */
    final List<Chunk> chunks = new ArrayList<>();

    private record Name(Object file, long offset, int length) {}

    Piece(HeldFile source, long offset) {
        this.source = source;
        this.offset = offset;
        file = source.name();
        length = (int) Math.min(BYTES, source.bytes() - offset);
    }

    /** Two pieces that share one of these have the same bytes. */
    public List<Object> identities() {
        return source.identities().stream()
                .<Object>map(identity -> new Name(identity, offset, length))
                .toList();
    }

    /** Fills the start of the array, and verifies the chunks. Returns the checksum of it all. */
    public int read(byte[] bytes) throws IOException {
        for (int done = 0; done < length; ) {
            int count =
                    source.channel().read(ByteBuffer.wrap(bytes, done, Math.min(STEP, length - done)), offset + done);
            if (count < 0) {
                throw damaged("is cut short");
            }
            done += count;
        }
        for (Chunk chunk : chunks) {
            if (checksum(bytes, (int) (chunk.offset() - offset), chunk.span()) != chunk.checksum()) {
                throw damaged("does not match its checksum in the chunk at byte " + chunk.offset());
            }
        }
        return checksum(bytes, 0, length);
    }

    /** Also touches the file, so that the job's next snapshot shares nothing with this one. */
    public DamagedSnapshotException damaged(String fault) {
        boolean unusedIsStillThere = source.path().toFile().setLastModified(System.currentTimeMillis());
        return new DamagedSnapshotException(source.path(), fault);
    }

    private static int checksum(byte[] bytes, int at, int length) {
        return Manifest.Table.of(ByteBuffer.wrap(bytes, at, length)).checksum();
    }
}
