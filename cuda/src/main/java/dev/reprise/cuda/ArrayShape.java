package dev.reprise.cuda;

/** A {@code CUDA_ARRAY3D_DESCRIPTOR}, and how copies see such an array: as slices of rows of blocks. */
public record ArrayShape(long width, long height, long depth, int format, int channels, int flags) {
    public static final int LAYERED = 1;
    public static final int SURFACE = 2;
    public static final int CUBEMAP = 4;

    private static final int SPARSE_OR_DEFERRED = 0x40 | 0x80;

    /** The side of a compressed block, in texels. */
    private static final int BLOCK = 4;

    /** The bytes of one texel, or of one block if they are compressed. It is 0 for planar and unknown formats. */
    public int blockBytes() {
        return switch (format) {
            case 0x01, 0x08, 0xc0, 0xc1, 0xc2, 0xc6, 0xc7, 0xc8 -> channels;
            case 0x02, 0x09, 0x10, 0xc3, 0xc4, 0xc5, 0xc9, 0xca, 0xcb -> 2 * channels;
            case 0x03, 0x0a, 0x20 -> 4 * channels;
            case 0x50 -> 4; // 10, 10, 10 and 2 bits
            case 0x91, 0x92, 0x97, 0x98 -> 8; // BC1, BC4
            default -> isCompressed() ? 16 : 0;
        };
    }

    public boolean isCompressed() {
        return format >= 0x91 && format <= 0x9e;
    }

    /** Whether it has memory of its own, rather than what the program maps into it. */
    public boolean ownsMemory() {
        return (flags & SPARSE_OR_DEFERRED) == 0;
    }

    public long rowBytes() {
        return blocks(width) * blockBytes();
    }

    public long rows() {
        return blocks(Math.max(1, height));
    }

    /** Also counts layers and faces. */
    public long slices() {
        return Math.max(1, depth);
    }

    public long bytes() {
        return rowBytes() * rows() * slices();
    }

    /** The shape of a level, if this is that of a mipmapped array. */
    public ArrayShape level(int index) {
        long slices = (flags & (LAYERED | CUBEMAP)) == 0 ? shrink(depth, index) : depth;
        return new ArrayShape(shrink(width, index), shrink(height, index), slices, format, channels, flags);
    }

    private long blocks(long texels) {
        return isCompressed() ? (texels + BLOCK - 1) / BLOCK : texels;
    }

    private static long shrink(long size, int level) {
        return size == 0 ? 0 : Math.max(1, size >> level);
    }
}
