package dev.reprise.storage;

import static dev.reprise.storage.Samples.random;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.reprise.seam.Scannable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DigestsTest {
    private final int[] key = new Key(ByteBuffer.wrap(random(Scannable.KEY_BYTES, 2))).words;
    private final Digests digests = new Digests(ByteBuffer.allocate(2 * Scannable.DIGEST_BYTES));

    /** The kernel's test has the same figure. */
    @Test
    void theHostComputesWhatTheKernelDoes() {
        digests.compute(0, ByteBuffer.wrap(random(Scannable.CHUNK_BYTES, 1)), key);

        long sum = IntStream.range(0, 4)
                .mapToLong(i -> digests.bytes.getLong(8 * i))
                .sum();
        assertEquals("c07c4da2439978c6", Long.toHexString(sum));
    }

    @Test
    void everyBitAndTheLengthCount() {
        byte[] bytes = random(29, 1);
        digests.compute(0, ByteBuffer.wrap(bytes), key);
        for (int bit = 0; bit < Byte.SIZE * bytes.length; bit++) {
            byte[] flipped = bytes.clone();
            flipped[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
            digests.compute(1, ByteBuffer.wrap(flipped), key);
            assertFalse(digests.matches(0, digests, 1));
        }
        digests.compute(1, ByteBuffer.wrap(Arrays.copyOf(bytes, 30)), key);
        assertFalse(digests.matches(0, digests, 1));
    }
}
