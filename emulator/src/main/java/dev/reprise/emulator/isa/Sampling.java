package dev.reprise.emulator.isa;

import dev.reprise.cuda.ArrayShape;
import dev.reprise.emulator.base.Lacking;
import dev.reprise.emulator.kernel.Memory;
import dev.reprise.emulator.kernel.Sampler;
import dev.reprise.emulator.kernel.Texture;

/** Reads a texture as the CUDA programming guide defines it. A texel is the bits of four floats or four ints. */
final class Sampling {
    static final int CHANNELS = 4;

    /** A filter's weights have 8 bits after the point. */
    private static final double STEPS = 256;

    private final Memory memory;
    private final Texture texture;
    private final Sampler sampler;

    Sampling(Memory memory, Texture texture) {
        this.memory = memory;
        this.texture = texture;
        this.sampler = texture.sampler();
        ArrayShape shape = texture.levels().get(0).shape();
        if (shape.isCompressed() || shape.format() == 0x50 || sampler.has(Sampler.SRGB | Sampler.SEAMLESS)) {
            throw Lacking.feature("the sampling of compressed, packed, sRGB and seamless textures");
        }
    }

    /** By a texel's index. What is outside the texture is zero. */
    int[] fetch(long[] index, long layer) {
        Texture.Level level = texture.levels().get(0);
        for (int axis = 0; axis < index.length; axis++) {
            if (index[axis] < 0 || index[axis] >= size(level, axis)) {
                return new int[CHANNELS];
            }
        }
        return texel(level, index, layer);
    }

    int[] sample(float[] at, long layer, float detail) {
        double least = sampler.real(Sampler.LEVEL_CLAMP);
        double most =
                Math.min(sampler.real(Sampler.LEVEL_CLAMP + 1), texture.levels().size() - 1);
        double level = Math.max(0, Math.min(most, Math.max(least, detail + sampler.real(Sampler.LEVEL_BIAS))));
        long[] index = new long[at.length];
        if (sampler.words()[Sampler.LEVEL_FILTER] == 0 || level == (int) level) {
            return filter(texture.levels().get((int) Math.round(level)), at, layer, index, 0);
        }
        return blend(
                filter(texture.levels().get((int) level), at, layer, index, 0),
                filter(texture.levels().get((int) level + 1), at, layer, index, 0),
                Math.round(level % 1 * STEPS) / STEPS);
    }

    /** By a direction from the centre of a cube. */
    int[] sampleCube(float[] to, long layer, float detail) {
        float x = Math.abs(to[0]);
        float y = Math.abs(to[1]);
        float z = Math.abs(to[2]);
        int axis = x > y && x > z ? 0 : y > z ? 1 : 2;
        float sign = to[axis] < 0 ? -1 : 1;
        float s = axis == 0 ? -sign * to[2] : axis == 1 ? to[0] : sign * to[0];
        float t = axis == 1 ? sign * to[2] : -to[1];
        float major = Math.abs(to[axis]);
        float scale =
                sampler.has(Sampler.NORMALISED) ? 1 : size(texture.levels().get(0), 0);
        float[] at = {(s / major + 1) / 2 * scale, (t / major + 1) / 2 * scale};
        long last = texture.levels().get(0).shape().slices() / 6 - 1;
        return sample(at, Math.min(layer, last) * 6 + axis * 2L + (sign < 0 ? 1 : 0), detail);
    }

    /** The indexes before {@code axis} have been chosen. */
    private int[] filter(Texture.Level level, float[] at, long layer, long[] index, int axis) {
        if (axis == at.length) {
            return texel(level, index, layer);
        }
        double position = sampler.has(Sampler.NORMALISED) ? (double) at[axis] * size(level, axis) : at[axis];
        boolean isLinear = sampler.words()[Sampler.FILTER] != 0
                && givesFloats(level.shape().format());
        double corner = isLinear ? Math.floor((position - 0.5) * STEPS + 0.5) / STEPS : Math.floor(position);
        long first = (long) Math.floor(corner);
        index[axis] = address(first, size(level, axis), sampler.addressMode(axis));
        int[] near = filter(level, at, layer, index, axis + 1);
        if (!(corner > first) || first == Long.MAX_VALUE) {
            return near;
        }
        index[axis] = address(first + 1, size(level, axis), sampler.addressMode(axis));
        return blend(near, filter(level, at, layer, index, axis + 1), corner - first);
    }

    /** Returns -1 for the border. */
    private static long address(long index, long size, int mode) {
        return switch (mode) {
            case Sampler.WRAP -> Math.floorMod(index, size);
            case Sampler.MIRROR -> Math.min(Math.floorMod(index, 2 * size), Math.floorMod(~index, 2 * size));
            case Sampler.BORDER -> index >= 0 && index < size ? index : -1;
            default -> Math.max(0, Math.min(size - 1, index));
        };
    }

    private static int[] blend(int[] near, int[] far, double weight) {
        for (int i = 0; i < CHANNELS; i++) {
            near[i] = bits((1 - weight) * Float.intBitsToFloat(near[i]) + weight * Float.intBitsToFloat(far[i]));
        }
        return near;
    }

    private int[] texel(Texture.Level level, long[] index, long layer) {
        ArrayShape shape = level.shape();
        long y = index.length > 1 ? index[1] : 0;
        long z = index.length > 2 ? index[2] : Math.min(layer, shape.slices() - 1);
        int bytes = shape.blockBytes() / shape.channels();
        long address = level.at(index[0] * shape.blockBytes(), y, z);
        int[] texel = new int[CHANNELS];
        for (int i = 0; i < shape.channels(); i++) {
            texel[i] = (index[0] | y | z) < 0
                    ? sampler.words()[Sampler.BORDER_COLOR + i]
                    : convert(memory.load(address + (long) i * bytes, bytes), shape.format(), 8 * bytes);
        }
        return texel;
    }

    private int convert(long stored, int format, int width) {
        if (format == 0x10) {
            return bits(Format.HALF.decode(stored));
        }
        boolean isSigned = (format >= 0x08 && format <= 0x0a) || format >= 0xc6;
        long value = isSigned ? stored << -width >> -width : stored;
        if (width == Integer.SIZE || !givesFloats(format)) {
            return (int) value;
        }
        return bits(Math.max(-1, value / (double) ((1 << (isSigned ? width - 1 : width)) - 1)));
    }

    private boolean givesFloats(int format) {
        return format >= 0x10 || (format != 0x03 && format != 0x0a && !sampler.has(Sampler.AS_INTEGER));
    }

    private static int bits(double value) {
        return Float.floatToRawIntBits((float) value);
    }

    private static long size(Texture.Level level, int axis) {
        return axis == 0
                ? level.shape().width()
                : axis == 1 ? level.shape().rows() : level.shape().slices();
    }
}
