package dev.reprise.emulator.kernel;

import dev.reprise.cuda.TextureSpec;
import dev.reprise.emulator.base.Result;
import java.util.Arrays;

/** The words of a {@code CUDA_TEXTURE_DESC}. The first three are the address modes. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Sampler(int[] words) {
    // Indexes of words.
    public static final int FILTER = 3;
    public static final int FLAGS = 4;
    public static final int ANISOTROPY = 5;
    public static final int LEVEL_FILTER = 6;
    public static final int LEVEL_BIAS = 7;
    public static final int LEVEL_CLAMP = 8;
    public static final int BORDER_COLOR = TextureSpec.BORDER_COLOR;

    // Address modes.
    public static final int WRAP = 0;
    public static final int CLAMP = 1;
    public static final int MIRROR = 2;
    public static final int BORDER = 3;

    // Flags.
    public static final int AS_INTEGER = 1;
    public static final int NORMALISED = 2;
    public static final int SRGB = 0x10;
    public static final int EXACT_TRILINEAR = 0x20;
    public static final int SEAMLESS = 0x40;

    public static Sampler clamping() {
        return new Sampler(Arrays.copyOf(new int[] {CLAMP, CLAMP, CLAMP}, TextureSpec.SAMPLER_WORDS));
    }

    public boolean has(int flag) {
        return (words[FLAGS] & flag) != 0;
    }

    public float real(int index) {
        return Float.intBitsToFloat(words[index]);
    }

    /** Only normalised coordinates wrap or mirror. */
    public int addressMode(int axis) {
        return has(NORMALISED) || words[axis] == BORDER ? words[axis] : CLAMP;
    }

    public boolean isValid() {
        return (words[0] | words[1] | words[2]) >>> 2 == 0
                && (words[FILTER] | words[LEVEL_FILTER]) >>> 1 == 0
                && (words[FLAGS] & ~(AS_INTEGER | NORMALISED | SRGB | EXACT_TRILINEAR | SEAMLESS)) == 0;
    }

    /** Changes the words from an index on, if it stays valid with them. */
    public void set(int index, long... values) {
        int[] changed = words.clone();
        for (int i = 0; i < values.length; i++) {
            changed[index + i] = (int) values[i];
        }
        Result.INVALID_VALUE.unless(new Sampler(changed).isValid(), "no such mode or flags");
        System.arraycopy(changed, 0, words, 0, words.length);
    }
}
