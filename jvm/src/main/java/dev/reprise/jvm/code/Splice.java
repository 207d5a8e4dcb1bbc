package dev.reprise.jvm.code;

import java.util.Arrays;

/**
 * A copy of a class file with changes, which are made from front to back. Positions are the original's. Overwriting is
 * by far the commonest, so it is kept to what the JIT compiles in no time.
 */
final class Splice {
    /** The most that may be put in one place. */
    private static final int ROOM = 64;

    private final byte[] source;
    private byte[] out;
    private int read;
    private int written;

    Splice(byte[] original) {
        source = original.clone();
        out = new byte[original.length + 4 * ROOM];
    }

    void set1(int at, int value) {
        source[at] = (byte) value;
    }

    void set2(int at, int value) {
        source[at] = (byte) (value >> 8);
        source[at + 1] = (byte) value;
    }

    void set4(int at, int value) {
        set2(at, value >> 16);
        set2(at + 2, value);
    }

    /** Where this position is in the copy, if nothing more is put before it. */
    int placeOf(int at) {
        return written + at - read;
    }

    /** Copies all before this position, so that what is put next goes there. */
    void seek(int at) {
        int place = placeOf(at);
        if (place + ROOM > out.length) {
            out = Arrays.copyOf(out, 2 * place);
        }
        System.arraycopy(source, read, out, written, at - read);
        written = place;
        read = at;
    }

    /** Leaves out the original's next bytes. */
    void skip(int size) {
        read += size;
    }

    void put1(int value) {
        out[written++] = (byte) value;
    }

    void put2(int value) {
        put1(value >> 8);
        put1(value);
    }

    /** Sets the four bytes at this place in the copy to how many follow them, up to the position {@code end}. */
    void patchLength(int place, int end) {
        seek(end);
        int after = written;
        int length = after - place - 4;
        written = place;
        put2(length >> 16);
        put2(length);
        written = after;
    }

    byte[] finish() {
        seek(source.length);
        return Arrays.copyOf(out, written);
    }
}
