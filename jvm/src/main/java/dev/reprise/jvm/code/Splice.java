package dev.reprise.jvm.code;

import java.util.Arrays;

/** A copy of some bytes with changes, which are made from front to back. Positions are the original's. */
final class Splice {
    private static final int ROOM = 256;

    private final byte[] original;
    private byte[] out;
    private int read;
    private int written;

    Splice(byte[] original) {
        this.original = original;
        out = new byte[original.length + ROOM];
    }

    /** Copies all before this position, so that what is put next goes there. Returns where that is in the copy. */
    int seek(int at) {
        reserve(at - read);
        System.arraycopy(original, read, out, written, at - read);
        written += at - read;
        read = at;
        return written;
    }

    /** Leaves out the original's next bytes. */
    void skip(int size) {
        read += size;
    }

    /** Inserts a big-endian number. */
    void put(int size, int value) {
        reserve(size);
        patch(written, size, value);
        written += size;
    }

    void replace(int at, int size, int value) {
        seek(at);
        skip(size);
        put(size, value);
    }

    /** For a number that is known only later, by its place in the copy. */
    void patch(int place, int size, int value) {
        for (int i = 0; i < size; i++) {
            out[place + i] = (byte) (value >> (Byte.SIZE * (size - 1 - i)));
        }
    }

    byte[] finish() {
        int size = seek(original.length);
        return Arrays.copyOf(out, size);
    }

    private void reserve(int size) {
        if (written + size > out.length) {
            out = Arrays.copyOf(out, 2 * (written + size));
        }
    }
}
