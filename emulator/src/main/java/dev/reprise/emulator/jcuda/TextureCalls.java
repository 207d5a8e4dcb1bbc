package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.cuda.TextureSpec;
import dev.reprise.emulator.kernel.Sampler;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import jcuda.NativePointerObject;
import jcuda.driver.CUDA_RESOURCE_DESC;
import jcuda.driver.CUDA_RESOURCE_VIEW_DESC;
import jcuda.driver.CUDA_TEXTURE_DESC;
import jcuda.driver.CUsurfObject;
import jcuda.driver.CUtexObject;
import org.jspecify.annotations.Nullable;

/** The driver API's texture and surface objects. JCuda drops the byte offset of a resource's pointer. */
public final class TextureCalls {
    private TextureCalls() {}

    public static void cuTexObjectCreate(
            CUtexObject texture,
            CUDA_RESOURCE_DESC resource,
            CUDA_TEXTURE_DESC t,
            @Nullable CUDA_RESOURCE_VIEW_DESC v) {
        int[] sampler = sampler(
                t.addressMode,
                new int[] {t.filterMode, t.flags, t.maxAnisotropy, t.mipmapFilterMode},
                new float[] {t.mipmapLevelBias, t.minMipmapLevelClamp, t.maxMipmapLevelClamp},
                t.borderColor);
        long[] view = v == null
                ? new long[0]
                : new long[] {
                    v.format,
                    v.width,
                    v.height,
                    v.depth,
                    v.firstMipmapLevel,
                    v.lastMipmapLevel,
                    v.firstLayer,
                    v.lastLayer
                };
        setHandle(texture, create(resource, sampler, view));
    }

    public static void cuSurfObjectCreate(CUsurfObject surface, CUDA_RESOURCE_DESC resource) {
        setHandle(surface, create(resource, new int[0], new long[0]));
    }

    public static void cuTexObjectDestroy(CUtexObject texture) {
        machine().arrays.objects.destroy(handle(texture), false);
    }

    public static void cuSurfObjectDestroy(CUsurfObject surface) {
        machine().arrays.objects.destroy(handle(surface), true);
    }

    public static void cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC resource, CUtexObject texture) {
        describe(machine().arrays.objects.spec(handle(texture), false), resource);
    }

    public static void cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC resource, CUsurfObject surface) {
        describe(machine().arrays.objects.spec(handle(surface), true), resource);
    }

    public static void cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC t, CUtexObject texture) {
        int[] words = machine().arrays.objects.spec(handle(texture), false).sampler();
        Sampler sampler = new Sampler(words);
        System.arraycopy(words, 0, t.addressMode, 0, 3);
        t.filterMode = words[Sampler.FILTER];
        t.flags = words[Sampler.FLAGS];
        t.maxAnisotropy = words[Sampler.ANISOTROPY];
        t.mipmapFilterMode = words[Sampler.LEVEL_FILTER];
        t.mipmapLevelBias = sampler.real(Sampler.LEVEL_BIAS);
        t.minMipmapLevelClamp = sampler.real(Sampler.LEVEL_CLAMP);
        t.maxMipmapLevelClamp = sampler.real(Sampler.LEVEL_CLAMP + 1);
        Arrays.fill(t.borderColor, 0);
    }

    public static void cuTexObjectGetResourceViewDesc(CUDA_RESOURCE_VIEW_DESC v, CUtexObject texture) {
        long[] view = Arrays.copyOf(
                machine().arrays.objects.spec(handle(texture), false).view(), 8);
        v.format = (int) view[0];
        v.width = view[1];
        v.height = view[2];
        v.depth = view[3];
        v.firstMipmapLevel = (int) view[4];
        v.lastMipmapLevel = (int) view[5];
        v.firstLayer = (int) view[6];
        v.lastLayer = (int) view[7];
    }

    /** The words of a {@link Sampler}, from its fields in their order. */
    static int[] sampler(int[] addressModes, int[] modes, float[] levels, float[] borderColor) {
        IntBuffer words = IntBuffer.allocate(TextureSpec.SAMPLER_WORDS)
                .put(addressModes, 0, 3)
                .put(modes);
        for (float[] reals : List.of(levels, Arrays.copyOf(borderColor, 4))) {
            for (float real : reals) {
                words.put(Float.floatToRawIntBits(real));
            }
        }
        return words.array();
    }

    static long create(CUDA_RESOURCE_DESC r, int[] sampler, long[] view) {
        int type = r.resType;
        return machine()
                .arrays
                .objects
                .create(
                        switch (type) {
                            case TextureSpec.LINEAR ->
                                new TextureSpec(
                                        type,
                                        handle(r.linear_devPtr),
                                        r.linear_format,
                                        r.linear_numChannels,
                                        r.linear_sizeInBytes,
                                        0,
                                        0,
                                        sampler,
                                        view);
                            case TextureSpec.PITCHED ->
                                new TextureSpec(
                                        type,
                                        handle(r.pitch2D_devPtr),
                                        r.pitch2D_format,
                                        r.pitch2D_numChannels,
                                        r.pitch2D_width,
                                        r.pitch2D_height,
                                        r.pitch2D_pitchInBytes,
                                        sampler,
                                        view);
                            default ->
                                new TextureSpec(
                                        type,
                                        handle(type == TextureSpec.ARRAY ? r.array_hArray : r.mipmap_hMipmappedArray),
                                        0,
                                        0,
                                        0,
                                        0,
                                        0,
                                        sampler,
                                        view);
                        });
    }

    private static void describe(TextureSpec spec, CUDA_RESOURCE_DESC r) {
        r.resType = spec.type();
        NativePointerObject source =
                switch (spec.type()) {
                    case TextureSpec.LINEAR -> {
                        r.linear_format = spec.format();
                        r.linear_numChannels = spec.channels();
                        r.linear_sizeInBytes = spec.width();
                        yield r.linear_devPtr;
                    }
                    case TextureSpec.PITCHED -> {
                        r.pitch2D_format = spec.format();
                        r.pitch2D_numChannels = spec.channels();
                        r.pitch2D_width = spec.width();
                        r.pitch2D_height = spec.height();
                        r.pitch2D_pitchInBytes = spec.pitch();
                        yield r.pitch2D_devPtr;
                    }
                    default -> spec.type() == TextureSpec.ARRAY ? r.array_hArray : r.mipmap_hMipmappedArray;
                };
        if (source != null) {
            setHandle(source, spec.source());
        }
    }
}
