package dev.reprise.storage;

import static dev.reprise.seam.Scannable.DIGEST_BYTES;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;

/**
 * The digests of some chunks. Each is five little-endian longs:
 *
 * <pre>
 * | four NH sums, or a constant chunk's pattern and three zeros | length, plus 2^32 if it is constant |
 * </pre>
 */
final class Digests {
    private static final int WORDS = DIGEST_BYTES / Long.BYTES;
    private static final int TAG = WORDS - 1;
    private static final long CONSTANT = 1L << 32;
    private static final long LOW = 0xffffffffL;

    final ByteBuffer bytes;

    Digests(ByteBuffer bytes) {
        this.bytes = bytes.order(LITTLE_ENDIAN);
    }

    Digests(Scratch scratch, int count) {
        this(scratch.take((long) count * DIGEST_BYTES));
    }

    /** Whether the chunk has no digest. */
    boolean isBlank(int chunk) {
        return word(chunk, TAG) == 0;
    }

    boolean isConstant(int chunk) {
        return word(chunk, TAG) >= CONSTANT;
    }

    /** A constant chunk's pattern; of any other, bits that are spread evenly. */
    long first(int chunk) {
        return word(chunk, 0);
    }

    boolean matches(int chunk, Digests other, int theirs) {
        long differences = 0;
        for (int i = 0; i < WORDS; i++) {
            differences |= word(chunk, i) ^ other.word(theirs, i);
        }
        return differences == 0;
    }

    /** How many chunks in a row match, up to a limit. */
    int countMatching(int chunk, Digests other, int theirs, int most) {
        int length = most * DIGEST_BYTES;
        int same = bytes.slice(chunk * DIGEST_BYTES, length).mismatch(other.bytes.slice(theirs * DIGEST_BYTES, length));
        return same < 0 ? most : same / DIGEST_BYTES;
    }

    void set(int chunk, Digests other, int theirs) {
        for (int i = 0; i < WORDS; i++) {
            put(chunk, i, other.word(theirs, i));
        }
    }

    /** For a rehearsal. */
    void makeUp(int chunk, long first, boolean isConstant) {
        put(chunk, 0, first);
        put(chunk, TAG, isConstant ? CONSTANT : 1);
    }

    /** Digests a chunk that is not constant, as a {@link dev.reprise.seam.Scanner} would. */
    void compute(int chunk, ByteBuffer data, int[] key) {
        ByteBuffer words = data.slice().order(LITTLE_ENDIAN);
        int length = words.capacity();
        int whole = length / Long.BYTES;
        long[] sums = new long[TAG];
        add(sums, words, whole, key, 0);
        if (length % Long.BYTES != 0) {
            ByteBuffer padded = ByteBuffer.allocate(Long.BYTES).order(LITTLE_ENDIAN);
            add(sums, padded.put(0, words, whole * Long.BYTES, length % Long.BYTES), 1, key, 2 * whole);
        }
        for (int i = 0; i < TAG; i++) {
            put(chunk, i, sums[i]);
        }
        put(chunk, TAG, length);
    }

    private static void add(long[] sums, ByteBuffer words, int count, int[] key, int keyAt) {
        long a = 0;
        long b = 0;
        long c = 0;
        long d = 0;
        for (int i = 0; i < count; i++) {
            long word = words.getLong(i << 3);
            int low = (int) word;
            int high = (int) (word >>> 32);
            int k = keyAt + 2 * i;
            a += ((low + key[k]) & LOW) * ((high + key[k + 1]) & LOW);
            b += ((low + key[k + 2]) & LOW) * ((high + key[k + 3]) & LOW);
            c += ((low + key[k + 4]) & LOW) * ((high + key[k + 5]) & LOW);
            d += ((low + key[k + 6]) & LOW) * ((high + key[k + 7]) & LOW);
        }
        sums[0] += a;
        sums[1] += b;
        sums[2] += c;
        sums[3] += d;
    }

    private long word(int chunk, int index) {
        return bytes.getLong(chunk * DIGEST_BYTES + index * Long.BYTES);
    }

    private void put(int chunk, int index, long word) {
        bytes.putLong(chunk * DIGEST_BYTES + index * Long.BYTES, word);
    }
}
