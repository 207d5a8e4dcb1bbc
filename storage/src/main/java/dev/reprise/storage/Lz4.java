package dev.reprise.storage;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.util.Native;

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
                loadNativeCode();
                return LZ4Factory.nativeInstance();
            } catch (IOException | ReflectiveOperationException | LinkageError | AssertionError e) {
                return LZ4Factory.safeInstance();
            }
        }

        /**
         * The library would leave its file to {@link File#deleteOnExit}. That list is the program's, so the file would be
         * saved and rolled back as one of its own, and left behind by every suspended job.
         */
        private static void loadNativeCode() throws IOException, ReflectiveOperationException {
            Method name = Native.class.getDeclaredMethod("resourceName");
            Field loaded = Native.class.getDeclaredField("loaded");
            AccessibleObject.setAccessible(new AccessibleObject[] {name, loaded}, true);
            Path file = Files.createTempFile("reprise-lz4-", ".so");
            try (InputStream code = Native.class.getResourceAsStream((String) name.invoke(null));
                    OutputStream out = new FileOutputStream(file.toFile())) {
                if (code == null) {
                    throw new UnsatisfiedLinkError("LZ4 has no native code for this machine");
                }
                code.transferTo(out);
                System.load(file.toString());
                loaded.setBoolean(null, true);
            } finally {
                Files.delete(file);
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
