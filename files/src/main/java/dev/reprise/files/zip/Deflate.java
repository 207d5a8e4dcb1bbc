package dev.reprise.files.zip;

import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/** zlib's {@code deflate_state}. The JDK always asks for the same sizes of buffer. */
final class Deflate implements Zlib {
    private static final int PENDING_BUF = 16;
    private static final int PENDING_BUF_SIZE = 24;
    private static final int PENDING_OUT = 32;
    private static final int W_SIZE = 80;
    private static final int WINDOW = 96;
    private static final int WINDOW_SIZE = 104;
    private static final int PREV = 112;
    private static final int HEAD = 120;
    private static final int HASH_SIZE = 132;
    private static final int STRSTART = 172;
    private static final int LEVEL = 196;
    private static final int DYN_LTREE = 212;
    private static final int L_DESC = 2904;
    private static final int BL_TREE = 2748;
    private static final int BL_DESC = 2952;
    private static final int SYM_BUF = 5888;
    private static final int LIT_BUFSIZE = 5896;
    /** Before zlib 1.2.12, a pointer to a second buffer of symbols is here. */
    private static final int SYM_END = 5904;

    private static final int HIGH_WATER = 5944;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int SYMBOLS = 1 << 14;
    private static final int WIN_INIT = 258;
    private static final int PROBE_BYTES = 4000;

    /** All but the pointers and the constant at {@link #SYM_END}. */
    private static final int[] VALUES = {
        8, 12, 40, 52, 64, 92, 128, L_DESC, 2912, 2916, 2936, 2940, 2960, 2964, 2976, SYM_BUF, 5900, SYM_END
    };

    private static final int OPT_LEN = 5912;
    private static final int[] BUFFERS = {PENDING_BUF, WINDOW, PREV, HEAD};

    private final @Nullable String variant;
    private int end;

    Deflate() {
        Deflater probe = new Deflater(7);
        try {
            variant = examine(probe);
        } finally {
            probe.end();
        }
    }

    /** The output's checksum is part of the variant, as a zlib that compresses differently would not be exact. */
    private @Nullable String examine(Deflater probe) {
        byte[] text = new byte[PROBE_BYTES];
        Random random = new Random(1);
        for (int i = 0; i < text.length; i++) {
            text[i] = (byte) random.nextInt(3);
        }
        byte[] output = new byte[PROBE_BYTES];
        probe.setInput(text);
        probe.finish();
        CRC32 crc = new CRC32();
        crc.update(output, 0, probe.deflate(output));
        Struct stream = stream(probe);
        Struct state = stream.follow(STATE);
        if (state.longAt(0) != stream.address() || !hasKnownStart(state) || !hasKnownTrees(state)) {
            return null;
        }
        // Later releases have one more int before the last field.
        int highWater = state.longAt(HIGH_WATER) == PROBE_BYTES + WIN_INIT ? HIGH_WATER : HIGH_WATER + Long.BYTES;
        long symbols = state.longAt(SYM_BUF) - state.longAt(PENDING_BUF);
        boolean hasOneBuffer = symbols == SYMBOLS && state.intAt(SYM_END) == 3 * (SYMBOLS - 1);
        boolean hasTwoBuffers = symbols == 3 * SYMBOLS && state.longAt(SYM_END) == state.longAt(PENDING_BUF) + SYMBOLS;
        if (!(hasOneBuffer || hasTwoBuffers) || state.longAt(highWater) != PROBE_BYTES + WIN_INIT) {
            return null;
        }
        end = highWater + Long.BYTES;
        return "deflate " + end + " " + symbols + " " + crc.getValue();
    }

    private static boolean hasKnownStart(Struct state) {
        return state.longAt(PENDING_BUF_SIZE) == BUFFER_BYTES
                && state.intAt(W_SIZE) == BUFFER_BYTES / 2
                && state.longAt(WINDOW_SIZE) == BUFFER_BYTES
                && state.intAt(HASH_SIZE) == BUFFER_BYTES / 2
                && state.intAt(STRSTART) == PROBE_BYTES
                && state.intAt(LEVEL) == 7;
    }

    private static boolean hasKnownTrees(Struct state) {
        return state.longAt(L_DESC) == state.address() + DYN_LTREE
                && state.longAt(BL_DESC) == state.address() + BL_TREE
                && state.intAt(LIT_BUFSIZE) == SYMBOLS;
    }

    @Override
    public Class<?> type() {
        return Deflater.class;
    }

    @Override
    public @Nullable String variant() {
        return variant;
    }

    @Override
    public Object fresh() {
        return new Deflater();
    }

    @Override
    public void write(Struct state, Output out) {
        state.write(out, VALUES);
        state.write(out, OPT_LEN, end);
        out.writeLong(state.longAt(PENDING_OUT) - state.longAt(PENDING_BUF));
        for (int buffer : BUFFERS) {
            state.follow(buffer).write(out, 0, BUFFER_BYTES);
        }
    }

    @Override
    public void read(Struct state, Input in) {
        state.read(in, VALUES);
        state.read(in, OPT_LEN, end);
        state.putLong(PENDING_OUT, state.longAt(PENDING_BUF) + in.readLong());
        for (int buffer : BUFFERS) {
            state.follow(buffer).read(in, 0, BUFFER_BYTES);
        }
    }
}
