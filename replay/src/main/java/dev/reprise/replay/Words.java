package dev.reprise.replay;

import dev.reprise.seam.RepriseException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The encoding of GPU metadata: a magic number, a version, then values. Every number is a little-endian 64-bit word.
 * An array is its length, then its elements, where those of a byte array take one byte each.
 */
public final class Words {
    private Words() {}

    /** Builds such bytes. */
    public static final class Writer {
        private ByteBuffer out = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);

        public Writer(long magic, int version) {
            put(magic, version);
        }

        public Writer put(long... words) {
            makeRoom(words.length * Long.BYTES);
            out.asLongBuffer().put(words);
            out.position(out.position() + words.length * Long.BYTES);
            return this;
        }

        public Writer array(long[] words) {
            return put(words.length).put(words);
        }

        public Writer array(int[] words) {
            put(words.length);
            for (int word : words) {
                put(word);
            }
            return this;
        }

        public Writer array(byte[] bytes) {
            put(bytes.length);
            makeRoom(bytes.length);
            out.put(bytes);
            return this;
        }

        public byte[] toBytes() {
            return Arrays.copyOf(out.array(), out.position());
        }

        private void makeRoom(int bytes) {
            if (out.remaining() < bytes) {
                int capacity = Math.max(out.position() + bytes, out.capacity() * 2);
                out = ByteBuffer.allocate(capacity).order(out.order()).put(out.flip());
            }
        }
    }

    /** Reads such bytes. Whatever does not fit is a {@link RepriseException}. */
    public static final class Reader {
        private final String subject;
        private final ByteBuffer in;

        /** @param subject what the bytes are, for messages */
        public Reader(String subject, byte[] bytes, long magic, int version) {
            this.subject = subject;
            this.in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            if (next() != magic) {
                throw refusal("it does not start with the magic number");
            }
            long found = next();
            if (found != version) {
                throw refusal("it has version " + found + ", and this release reads version " + version);
            }
        }

        public long next() {
            if (in.remaining() < Long.BYTES) {
                throw refusal("it ends too soon");
            }
            return in.getLong();
        }

        public int nextInt() {
            return (int) next();
        }

        /** The number of things that follow. */
        public int count() {
            long count = next();
            if (count < 0 || count > in.remaining()) {
                throw refusal("it ends too soon");
            }
            return (int) count;
        }

        public long[] longs() {
            long[] words = new long[count()];
            for (int i = 0; i < words.length; i++) {
                words[i] = next();
            }
            return words;
        }

        public int[] ints() {
            int[] words = new int[count()];
            for (int i = 0; i < words.length; i++) {
                words[i] = nextInt();
            }
            return words;
        }

        public byte[] bytes() {
            byte[] bytes = new byte[count()];
            in.get(bytes);
            return bytes;
        }

        public void end() {
            if (in.hasRemaining()) {
                throw refusal(in.remaining() + " bytes follow its end");
            }
        }

        public RepriseException refusal(String reason) {
            return new RepriseException("Cannot read the snapshot's " + subject + ": " + reason
                    + ". Restore it with the release of Reprise that wrote it, or a later one.");
        }
    }
}
