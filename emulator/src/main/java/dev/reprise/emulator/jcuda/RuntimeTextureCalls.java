package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.cuda.ArrayShape;
import dev.reprise.cuda.TextureSpec;
import dev.reprise.emulator.base.Lacking;
import dev.reprise.emulator.kernel.Sampler;
import jcuda.driver.CUDA_RESOURCE_DESC;
import jcuda.driver.CUmipmappedArray;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaResourceDesc;
import jcuda.runtime.cudaResourceViewDesc;
import jcuda.runtime.cudaSurfaceObject;
import jcuda.runtime.cudaTextureDesc;
import jcuda.runtime.cudaTextureObject;
import jcuda.runtime.cudaTextureReadMode;
import org.jspecify.annotations.Nullable;

/** The runtime API's texture and surface objects. Only JCuda 11.8 can create such a texture. */
public final class RuntimeTextureCalls {
    private RuntimeTextureCalls() {}

    @SuppressWarnings("deprecation") // JCuda 12.6 keeps the class, without the call.
    public static void cudaCreateTextureObject(
            cudaTextureObject texture, cudaResourceDesc resource, cudaTextureDesc t, @Nullable cudaResourceViewDesc v) {
        int flags = (t.readMode == cudaTextureReadMode.cudaReadModeElementType ? Sampler.AS_INTEGER : 0)
                | (t.normalizedCoords != 0 ? Sampler.NORMALISED : 0)
                | (t.sRGB != 0 ? Sampler.SRGB : 0);
        int[] modes = {t.filterMode, flags, t.maxAnisotropy, t.mipmapFilterMode};
        float[] levels = {t.mipmapLevelBias, t.minMipmapLevelClamp, t.maxMipmapLevelClamp};
        if (v != null) {
            throw Lacking.feature("views in cudaCreateTextureObject");
        }
        int[] sampler = TextureCalls.sampler(t.addressMode, modes, levels, t.borderColor);
        setHandle(texture, TextureCalls.create(forDriver(resource), sampler, new long[0]));
    }

    public static void cudaCreateSurfaceObject(cudaSurfaceObject surface, cudaResourceDesc resource) {
        setHandle(surface, TextureCalls.create(forDriver(resource), new int[0], new long[0]));
    }

    public static void cudaDestroyTextureObject(cudaTextureObject texture) {
        machine().arrays.objects.destroy(handle(texture), false);
    }

    public static void cudaDestroySurfaceObject(cudaSurfaceObject surface) {
        machine().arrays.objects.destroy(handle(surface), true);
    }

    public static void cudaGetSurfaceObjectResourceDesc(cudaResourceDesc resource, cudaSurfaceObject surface) {
        setHandle(
                resource.array_array,
                machine().arrays.objects.spec(handle(surface), true).source());
        resource.resType = TextureSpec.ARRAY;
    }

    private static CUDA_RESOURCE_DESC forDriver(cudaResourceDesc from) {
        CUDA_RESOURCE_DESC to = new CUDA_RESOURCE_DESC();
        to.resType = from.resType;
        to.mipmap_hMipmappedArray = new CUmipmappedArray();
        setHandle(to.array_hArray, handle(from.array_array));
        setHandle(to.mipmap_hMipmappedArray, handle(from.mipmap_mipmap));
        if (from.resType == TextureSpec.LINEAR) {
            ArrayShape texel = Channels.shape(from.linear_desc, new cudaExtent(), 0);
            setHandle(to.linear_devPtr, handle(from.linear_devPtr));
            to.linear_format = texel.format();
            to.linear_numChannels = texel.channels();
            to.linear_sizeInBytes = from.linear_sizeInBytes;
        } else if (from.resType == TextureSpec.PITCHED) {
            ArrayShape texel = Channels.shape(from.pitch2D_desc, new cudaExtent(), 0);
            setHandle(to.pitch2D_devPtr, handle(from.pitch2D_devPtr));
            to.pitch2D_format = texel.format();
            to.pitch2D_numChannels = texel.channels();
            to.pitch2D_width = from.pitch2D_width;
            to.pitch2D_height = from.pitch2D_height;
            to.pitch2D_pitchInBytes = from.pitch2D_pitchInBytes;
        }
        return to;
    }
}
