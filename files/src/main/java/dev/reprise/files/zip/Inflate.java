package dev.reprise.files.zip;

import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** zlib's {@code inflate_state}. */
final class Inflate implements Zlib {
    private static final int MODE = 8;
    private static final int WBITS = 56;
    private static final int WSIZE = 60;
    private static final int WHAVE = 64;
    private static final int WINDOW = 72;
    private static final int LENCODE = 104;
    private static final int DISTCODE = 112;
    private static final int LENBITS = 120;
    private static final int DISTBITS = 124;
    private static final int NEXT = 144;
    private static final int CODES = 1368;
    private static final int SANE = 7144;
    private static final int END = 7160;
    private static final int WINDOW_BITS = 15;
    private static final int LEN_MODE = 16200;
    private static final int FIXED_TABLE = -1;

    /** All but the pointers. */
    private static final int[] VALUES = {MODE, 48, WBITS, WINDOW, 80, LENCODE, LENBITS, NEXT, 152, END};

    /** They point into the state, or to the library's tables for fixed codes. */
    private static final int[] TABLES = {LENCODE, DISTCODE, NEXT};

    /** The start of a block with fixed codes: the letter a, and a few bits of the next. */
    private static final byte[] FIXED_BLOCK = {0x4a, 0x04};

    private final @Nullable String variant;

    Inflate() {
        Inflater probe = fresh();
        Struct stream = stream(probe);
        Struct state = stream.follow(STATE);
        boolean isKnown = state.longAt(0) == stream.address()
                && state.intAt(MODE) == LEN_MODE
                && state.intAt(WBITS) == WINDOW_BITS
                && state.intAt(WSIZE) == 1 << WINDOW_BITS
                && state.intAt(WHAVE) == 1
                && state.intAt(LENBITS) == 9
                && state.intAt(DISTBITS) == 5
                && state.longAt(NEXT) == state.address() + CODES
                && state.intAt(SANE) == 1;
        variant = isKnown ? "inflate " + END : null;
        probe.end();
    }

    @Override
    public Class<?> type() {
        return Inflater.class;
    }

    @Override
    public @Nullable String variant() {
        return variant;
    }

    /** Its first output makes zlib allocate the window, and it is left pointing to the fixed tables. */
    @Override
    public Inflater fresh() {
        Inflater inflater = new Inflater(true);
        inflater.setInput(FIXED_BLOCK);
        try {
            inflater.inflate(new byte[2]);
        } catch (DataFormatException e) {
            throw new IllegalStateException(e);
        }
        return inflater;
    }

    @Override
    public void write(Struct state, Output out) {
        state.write(out, VALUES);
        for (int table : TABLES) {
            long offset = state.longAt(table) - state.address();
            out.writeLong(offset >= CODES && offset <= SANE ? offset : FIXED_TABLE);
        }
        state.follow(WINDOW).write(out, 0, state.intAt(WHAVE));
    }

    @Override
    public void read(Struct state, Input in) {
        state.read(in, VALUES);
        for (int table : TABLES) {
            long offset = in.readLong();
            if (offset != FIXED_TABLE) {
                state.putLong(table, state.address() + offset);
            }
        }
        state.follow(WINDOW).read(in, 0, state.intAt(WHAVE));
    }
}
