package dev.reprise.cuda;

/**
 * All that a texture or surface object is made from.
 *
 * @param type a {@code CUresourcetype}
 * @param source the handle of the array or the mipmapped array, or else the address of the memory, which the next five
 *     describe
 * @param width in bytes for linear memory, and in texels for pitched memory
 * @param sampler the words of a {@code CUDA_TEXTURE_DESC} before its reserved ones; none for a surface
 * @param view the fields of a {@code CUDA_RESOURCE_VIEW_DESC}, or none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TextureSpec(
        int type,
        long source,
        int format,
        int channels,
        long width,
        long height,
        long pitch,
        int[] sampler,
        long[] view) {
    public static final int ARRAY = 0;
    public static final int MIPMAP = 1;
    public static final int LINEAR = 2;
    public static final int PITCHED = 3;
    public static final int SAMPLER_WORDS = 14;
    public static final int BORDER_COLOR = 10;

    /** An object of the plainest kind. */
    public static TextureSpec over(long array, boolean isSurface) {
        return new TextureSpec(ARRAY, array, 0, 0, 0, 0, 0, new int[isSurface ? 0 : SAMPLER_WORDS], new long[0]);
    }

    public boolean isSurface() {
        return sampler.length == 0;
    }

    public boolean isOverMemory() {
        return type >= LINEAR;
    }

    public void setBorderColor(float[] color) {
        for (int i = BORDER_COLOR; i < SAMPLER_WORDS; i++) {
            sampler[i] = Float.floatToRawIntBits(color[i - BORDER_COLOR]);
        }
    }

    public TextureSpec withSource(long other) {
        return new TextureSpec(type, other, format, channels, width, height, pitch, sampler, view);
    }
}
