package dev.reprise.levels.format;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.io.erasurecode.rawcoder.util.GF256;
import org.apache.hadoop.io.erasurecode.rawcoder.util.RSUtil;

/**
 * A Reed-Solomon code: any {@code data} of a piece's shards give it back. It is Hadoop's and ISA-L's Cauchy code, so
 * the first shards are the piece itself.
 */
public record Code(int data, int parity) {
    public static final int MOST_DATA = 64;
    public static final int MOST_PARITY = Long.BYTES;

    /** A full copy. */
    public static final Code NONE = new Code(1, 0);

    /** Its sums stay in the core's first cache. */
    private static final int BLOCK = 2048;

    public boolean isValid() {
        return data >= 1 && data <= MOST_DATA && parity >= 1 && parity <= MOST_PARITY;
    }

    public int shards() {
        return data + parity;
    }

    public int shardBytes(int pieceBytes) {
        return (pieceBytes + data - 1) / data;
    }

    /** Each shard has {@code spare} bytes after it. */
    public byte[][] encode(byte[] piece, int length, int spare) {
        int bytes = shardBytes(length);
        byte[][] shards = new byte[shards()][bytes + spare];
        for (int i = 0; i * bytes < length; i++) {
            System.arraycopy(piece, i * bytes, shards[i], 0, Math.min(bytes, length - i * bytes));
        }
        multiply(
                Arrays.copyOfRange(matrix(), data * data, shards() * data),
                Arrays.copyOf(shards, data),
                Arrays.copyOfRange(shards, data, shards()),
                bytes);
        return shards;
    }

    /** Takes exactly {@code data} shards, by their indexes. */
    public byte[] decode(Map<Integer, byte[]> shards, int length) {
        int bytes = shardBytes(length);
        Map<Integer, byte[]> all = new HashMap<>(shards);
        int[] lost =
                IntStream.range(0, data).filter(i -> !shards.containsKey(i)).toArray();
        if (lost.length > 0) {
            int[] present = shards.keySet().stream().mapToInt(i -> i).toArray();
            byte[] inverse = new byte[data * data];
            GF256.gfInvertMatrix(rows(matrix(), present), inverse, data);
            byte[][] found = new byte[lost.length][bytes];
            multiply(
                    rows(inverse, lost),
                    IntStream.of(present).mapToObj(shards::get).toArray(byte[][]::new),
                    found,
                    bytes);
            for (int i = 0; i < lost.length; i++) {
                all.put(lost[i], found[i]);
            }
        }
        byte[] piece = new byte[length];
        for (int i = 0; i * bytes < length; i++) {
            System.arraycopy(
                    Objects.requireNonNull(all.get(i)), 0, piece, i * bytes, Math.min(bytes, length - i * bytes));
        }
        return piece;
    }

    private byte[] matrix() {
        byte[] matrix = new byte[shards() * data];
        RSUtil.genCauchyMatrix(matrix, shards(), data);
        return matrix;
    }

    private byte[] rows(byte[] matrix, int[] chosen) {
        byte[] rows = new byte[chosen.length * data];
        for (int i = 0; i < chosen.length; i++) {
            System.arraycopy(matrix, chosen[i] * data, rows, i * data, data);
        }
        return rows;
    }

    /** One look-up gives a byte's share of all outputs. Hadoop's own loop makes one for each, and is too slow. */
    private static void multiply(byte[] matrix, byte[][] inputs, byte[][] outputs, int bytes) {
        // An odd input is paired with one whose products are all zero.
        long[][] products = new long[inputs.length + 1][256];
        for (int in = 0; in < inputs.length; in++) {
            for (int out = 0; out < outputs.length; out++) {
                for (int value = 0; value < 256; value++) {
                    long product = GF256.gfMul(matrix[out * inputs.length + in], (byte) value) & 0xFF;
                    products[in][value] |= product << (Byte.SIZE * out);
                }
            }
        }
        long[] sums = new long[BLOCK];
        for (int at = 0; at < bytes; at += BLOCK) {
            int count = Math.min(BLOCK, bytes - at);
            Arrays.fill(sums, 0);
            for (int in = 0; in < inputs.length; in += 2) {
                add(products[in], inputs[in], products[in + 1], inputs[(in + 1) % inputs.length], at, count, sums);
            }
            for (int out = 0; out < outputs.length; out++) {
                extract(sums, Byte.SIZE * out, outputs[out], at, count);
            }
        }
    }

    private static void add(
            long[] firstProducts, byte[] first, long[] secondProducts, byte[] second, int at, int count, long[] sums) {
        // Masking by a table's length spares the JIT a range check.
        for (int i = 0; i < count; i++) {
            sums[i] ^= firstProducts[first[at + i] & (firstProducts.length - 1)]
                    ^ secondProducts[second[at + i] & (secondProducts.length - 1)];
        }
    }

    private static void extract(long[] sums, int shift, byte[] output, int at, int count) {
        for (int i = 0; i < count; i++) {
            output[at + i] = (byte) (sums[i] >>> shift);
        }
    }
}
