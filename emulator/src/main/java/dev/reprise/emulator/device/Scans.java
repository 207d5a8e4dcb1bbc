package dev.reprise.emulator.device;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** What Reprise's own kernel computes. Interpreting its PTX gives the same, but takes many times as long. */
public final class Scans {
    private static final int CHUNK_BYTES = 256 << 10;
    private static final int SUMS = 4;
    private static final int KEY_WORDS = CHUNK_BYTES / Integer.BYTES + 2 * (SUMS - 1);
    private static final long CONSTANT = 1L << 32;

    private final Machine machine;

    Scans(Machine machine) {
        this.machine = machine;
    }

    public void scan(long addresses, int count, long key, long digests, long copies, long stream) {
        synchronized (machine) {
            machine.streams.get(stream).enqueue(() -> {
                ByteBuffer table = read(addresses, new byte[count * Long.BYTES]);
                int[] keyWords = new int[KEY_WORDS];
                read(key, new byte[KEY_WORDS * Integer.BYTES]).asIntBuffer().get(keyWords);
                byte[] chunk = new byte[CHUNK_BYTES];
                int[] words = new int[CHUNK_BYTES / Integer.BYTES];
                ByteBuffer results =
                        ByteBuffer.allocate(count * (SUMS + 1) * Long.BYTES).order(LITTLE_ENDIAN);
                for (int i = 0; i < count; i++) {
                    long address = table.getLong();
                    if (address != 0) {
                        read(address, chunk).asIntBuffer().get(words);
                        results.asLongBuffer().put(i * (SUMS + 1), digest(words, keyWords));
                        if (copies != 0) {
                            write(copies + (long) i * CHUNK_BYTES, chunk);
                        }
                    }
                }
                write(digests, results.array());
            });
        }
    }

    private static long[] digest(int[] words, int[] key) {
        long[] digest = new long[SUMS + 1];
        digest[SUMS] = CHUNK_BYTES;
        if (Arrays.equals(words, 0, words.length - 2, words, 2, words.length)) {
            digest[0] = (long) words[1] << Integer.SIZE | Integer.toUnsignedLong(words[0]);
            digest[SUMS] |= CONSTANT;
            return digest;
        }
        for (int pass = 0; pass < SUMS; pass++) {
            long sum = 0;
            for (int i = 0; i < words.length; i += 2) {
                sum += Integer.toUnsignedLong(words[i] + key[i + 2 * pass])
                        * Integer.toUnsignedLong(words[i + 1] + key[i + 1 + 2 * pass]);
            }
            digest[pass] = sum;
        }
        return digest;
    }

    private ByteBuffer read(long address, byte[] into) {
        machine.copies.move(Place.of(into), Place.at(address), into.length);
        return ByteBuffer.wrap(into).order(LITTLE_ENDIAN);
    }

    private void write(long address, byte[] bytes) {
        machine.copies.move(Place.at(address), Place.of(bytes), bytes.length);
    }
}
