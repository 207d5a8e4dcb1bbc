package dev.reprise.storage;

import dev.reprise.seam.Scannable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The random key of a job's digests. Snapshots that share chunks have the same one. */
final class Key {
    final ByteBuffer bytes;
    final int[] words = new int[Scannable.KEY_BYTES / Integer.BYTES];

    Key(ByteBuffer bytes) {
        this.bytes = bytes;
        bytes.slice().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(words);
    }

    static Key random(Scratch scratch) {
        return new Key(scratch.take(Scannable.KEY_BYTES).put(0, Store.randomBytes(Scannable.KEY_BYTES)));
    }
}
