package dev.reprise.storage;

import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;

/** Compresses the chunks for which that pays. Its native library loads on first use. */
final class Lz4 {
    private static final int SAMPLES = 4;
    private static final int SAMPLE_BYTES = 4096;

    private Lz4() {}

    private static final class Library {
        static final LZ4Factory FACTORY = load();

        /** The native code is unpacked to a temporary file, which a full disk prevents. A restore must work even so. */
        private static LZ4Factory load() {
            try {
                return LZ4Factory.nativeInstance();
            } catch (LinkageError | AssertionError e) {
                return LZ4Factory.safeInstance();
            }
        }
    }

    /** The room that {@link #shrink} needs for a chunk. */
    static int scratchBytes(int length) {
        return length + length / 255 + 16;
    }

    /** Compresses a chunk in place if that saves a quarter of it. Returns its length afterwards. */
    static int shrink(ByteBuffer buffer, int at, int length, ByteBuffer scratch) {
        LZ4Compressor compressor = Library.FACTORY.fastCompressor();
        int sampled = 0;
        for (int i = 0; i < SAMPLES; i++) {
            int sample = at + i * ((length - SAMPLE_BYTES) / (SAMPLES - 1));
            sampled += compressor.compress(buffer, sample, SAMPLE_BYTES, scratch, 0, scratch.capacity());
        }
        if (!pays(sampled, SAMPLES * SAMPLE_BYTES)) {
            return length;
        }
        int compressed = compressor.compress(buffer, at, length, scratch, 0, scratch.capacity());
        if (!pays(compressed, length)) {
            return length;
        }
        buffer.put(at, scratch, 0, compressed);
        return compressed;
    }

    private static boolean pays(int compressed, int length) {
        return compressed <= length - length / 4;
    }

    /** Returns the number of bytes that came out. */
    static int expand(ByteBuffer buffer, int from, int compressed, int to, int length) {
        return Library.FACTORY.safeDecompressor().decompress(buffer, from, compressed, buffer, to, length);
    }
}
