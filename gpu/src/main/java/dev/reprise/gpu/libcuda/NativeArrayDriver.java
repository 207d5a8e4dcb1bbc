package dev.reprise.gpu.libcuda;

import static dev.reprise.gpu.libcuda.NativeDriver.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Native;
import dev.reprise.cuda.ArrayDriver;
import dev.reprise.cuda.ArrayShape;
import dev.reprise.cuda.ReferenceSetting;
import dev.reprise.cuda.TextureSpec;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Structs are arrays of little-endian words, in which two ints that follow each other are a {@link #pair}. */
final class NativeArrayDriver implements ArrayDriver {
    private static final int HOST = 1;
    private static final int ARRAY = 3;

    // The sizes of structs, reserved fields included.
    private static final int RESOURCE_LONGS = 18;
    private static final int SAMPLER_INTS = 26;
    private static final int VIEW_LONGS = 14;
    private static final int COPY_END_LONGS = 11;

    @Override
    public long arrayCreate(ArrayShape shape) {
        long[] out = new long[1];
        check("cuArray3DCreate", LibCudaArrays.cuArray3DCreate_v2(out, struct(shape)));
        return out[0];
    }

    @Override
    public ArrayShape arrayGetDescriptor(long array) {
        long[] s = new long[5];
        check("cuArray3DGetDescriptor", LibCudaArrays.cuArray3DGetDescriptor_v2(s, array));
        return new ArrayShape(s[0], s[1], s[2], (int) s[3], second(s[3]), (int) s[4]);
    }

    @Override
    public void arrayDestroy(long array) {
        check("cuArrayDestroy", LibCudaArrays.cuArrayDestroy(array));
    }

    @Override
    public long mipmappedArrayCreate(ArrayShape shape, int levels) {
        long[] out = new long[1];
        check("cuMipmappedArrayCreate", LibCudaArrays.cuMipmappedArrayCreate(out, struct(shape), levels));
        return out[0];
    }

    @Override
    public long[] mipmappedArrayGetLevels(long mipmap) {
        long[] levels = new long[Long.SIZE];
        long[] out = new long[1];
        int count = 0;
        while (LibCudaArrays.cuMipmappedArrayGetLevel(out, mipmap, count) == 0) {
            levels[count++] = out[0];
        }
        return Arrays.copyOf(levels, count);
    }

    @Override
    public void memcpy3DAsync(long array, Box box, ByteBuffer host, int at, boolean toHost, long stream) {
        // Each end has x, y, z, level, type, host, device, array, a reserved word, pitch and height.
        long[] inArray = {box.x(), box.y(), box.z(), 0, ARRAY, 0, 0, array, 0, 0, 0};
        long[] inHost = {0, 0, 0, 0, HOST, NativeDriver.addressOf(host) + at, 0, 0, 0, box.rowBytes(), box.rows()};
        long[] copy = Arrays.copyOf(toHost ? inArray : inHost, 2 * COPY_END_LONGS + 3);
        System.arraycopy(toHost ? inHost : inArray, 0, copy, COPY_END_LONGS, COPY_END_LONGS);
        System.arraycopy(new long[] {box.rowBytes(), box.rows(), box.slices()}, 0, copy, 2 * COPY_END_LONGS, 3);
        check("cuMemcpy3DAsync", LibCudaArrays.cuMemcpy3DAsync_v2(copy, stream));
    }

    @Override
    public long objectCreate(TextureSpec spec) {
        long[] out = new long[1];
        long[] fields = {
            spec.type(), spec.source(), pair(spec.format(), spec.channels()), spec.width(), spec.height(), spec.pitch()
        };
        long[] resource = Arrays.copyOf(fields, RESOURCE_LONGS);
        if (spec.isSurface()) {
            check("cuSurfObjectCreate", LibCudaArrays.cuSurfObjectCreate(out, resource));
        } else {
            long[] v = spec.view();
            long[] view = v.length == 0
                    ? null
                    : Arrays.copyOf(
                            new long[] {v[0], v[1], v[2], v[3], pair(v[4], v[5]), pair(v[6], v[7])}, VIEW_LONGS);
            int[] sampler = Arrays.copyOf(spec.sampler(), SAMPLER_INTS);
            check("cuTexObjectCreate", LibCudaArrays.cuTexObjectCreate(out, resource, sampler, view));
        }
        return out[0];
    }

    @Override
    public TextureSpec objectGetSpec(long value, boolean isSurface, boolean hasView) {
        long[] r = new long[RESOURCE_LONGS];
        if (isSurface) {
            check("cuSurfObjectGetResourceDesc", LibCudaArrays.cuSurfObjectGetResourceDesc(r, value));
            return TextureSpec.over(r[1], true);
        }
        int[] sampler = new int[SAMPLER_INTS];
        check("cuTexObjectGetResourceDesc", LibCudaArrays.cuTexObjectGetResourceDesc(r, value));
        check("cuTexObjectGetTextureDesc", LibCudaArrays.cuTexObjectGetTextureDesc(sampler, value));
        long[] view = {};
        if (hasView) {
            long[] v = new long[VIEW_LONGS];
            check("cuTexObjectGetResourceViewDesc", LibCudaArrays.cuTexObjectGetResourceViewDesc(v, value));
            view = new long[] {(int) v[0], v[1], v[2], v[3], (int) v[4], second(v[4]), (int) v[5], second(v[5])};
        }
        return new TextureSpec(
                (int) r[0],
                r[1],
                (int) r[2],
                second(r[2]),
                r[3],
                r[4],
                r[5],
                Arrays.copyOf(sampler, TextureSpec.SAMPLER_WORDS),
                view);
    }

    @Override
    public void objectDestroy(long value, boolean isSurface) {
        if (isSurface) {
            check("cuSurfObjectDestroy", LibCudaArrays.cuSurfObjectDestroy(value));
        } else {
            check("cuTexObjectDestroy", LibCudaArrays.cuTexObjectDestroy(value));
        }
    }

    @Override
    public long moduleGetReference(long module, String name, boolean isSurface) {
        long[] out = new long[1];
        byte[] text = Native.toByteArray(name, UTF_8);
        if (isSurface) {
            check("cuModuleGetSurfRef", LibCudaReferences.cuModuleGetSurfRef(out, module, text));
        } else {
            check("cuModuleGetTexRef", LibCudaReferences.cuModuleGetTexRef(out, module, text));
        }
        return out[0];
    }

    @Override
    public void referenceSet(long reference, ReferenceSetting setting, long[] arguments) {
        check(setting.call, LibCudaReferences.set(reference, setting, arguments));
    }

    @Override
    public long[] texRefGetFormat(long reference) {
        int[] format = new int[1];
        int[] channels = new int[1];
        check("cuTexRefGetFormat", LibCudaReferences.cuTexRefGetFormat(format, channels, reference));
        return new long[] {format[0], channels[0]};
    }

    static long pair(long first, long second) {
        return (first & 0xffffffffL) | second << Integer.SIZE;
    }

    private static int second(long pair) {
        return (int) (pair >> Integer.SIZE);
    }

    private static long[] struct(ArrayShape shape) {
        return new long[] {
            shape.width(), shape.height(), shape.depth(), pair(shape.format(), shape.channels()), shape.flags()
        };
    }
}
