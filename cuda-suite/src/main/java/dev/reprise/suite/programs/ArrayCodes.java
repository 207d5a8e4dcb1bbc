package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.address;
import static dev.reprise.suite.programs.Cuda.at;
import static dev.reprise.suite.programs.Cuda.module;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Texels.FLOAT;
import static dev.reprise.suite.programs.Texels.INT;
import static dev.reprise.suite.programs.Texels.array;
import static dev.reprise.suite.programs.Texels.floats;
import static dev.reprise.suite.programs.Texels.level;
import static dev.reprise.suite.programs.Texels.over;
import static dev.reprise.suite.programs.Texels.sampler;
import static dev.reprise.suite.programs.Texels.shape;
import static dev.reprise.suite.programs.Texels.texture;
import static dev.reprise.suite.programs.Texels.whole;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_HALF;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNORM_INT8X4;
import static jcuda.driver.CUfilter_mode.CU_TR_FILTER_MODE_LINEAR;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_ARRAY;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_HOST;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_CUBEMAP;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_LAYERED;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_TEXTURE_GATHER;
import static jcuda.driver.JCudaDriver.CU_TRSF_READ_AS_INTEGER;
import static jcuda.driver.JCudaDriver.cuArray3DCreate;
import static jcuda.driver.JCudaDriver.cuArray3DGetDescriptor;
import static jcuda.driver.JCudaDriver.cuArrayDestroy;
import static jcuda.driver.JCudaDriver.cuArrayGetDescriptor;
import static jcuda.driver.JCudaDriver.cuMemcpy2D;
import static jcuda.driver.JCudaDriver.cuMemcpy3D;
import static jcuda.driver.JCudaDriver.cuMemcpyAtoA;
import static jcuda.driver.JCudaDriver.cuMemcpyAtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoA;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayCreate;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayDestroy;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayGetLevel;
import static jcuda.driver.JCudaDriver.cuModuleGetSurfRef;
import static jcuda.driver.JCudaDriver.cuModuleGetTexRef;
import static jcuda.driver.JCudaDriver.cuSurfObjectCreate;
import static jcuda.driver.JCudaDriver.cuSurfObjectDestroy;
import static jcuda.driver.JCudaDriver.cuSurfRefSetArray;
import static jcuda.driver.JCudaDriver.cuTexObjectCreate;
import static jcuda.driver.JCudaDriver.cuTexObjectDestroy;
import static jcuda.driver.JCudaDriver.cuTexObjectGetResourceDesc;
import static jcuda.driver.JCudaDriver.cuTexObjectGetResourceViewDesc;
import static jcuda.driver.JCudaDriver.cuTexObjectGetTextureDesc;
import static jcuda.driver.JCudaDriver.cuTexRefGetAddress;
import static jcuda.driver.JCudaDriver.cuTexRefGetAddressMode;
import static jcuda.driver.JCudaDriver.cuTexRefGetArray;
import static jcuda.driver.JCudaDriver.cuTexRefGetFilterMode;
import static jcuda.driver.JCudaDriver.cuTexRefGetFlags;
import static jcuda.driver.JCudaDriver.cuTexRefGetFormat;
import static jcuda.driver.JCudaDriver.cuTexRefSetAddress;
import static jcuda.driver.JCudaDriver.cuTexRefSetAddressMode;
import static jcuda.driver.JCudaDriver.cuTexRefSetFormat;
import static jcuda.runtime.JCuda.cudaArrayLayered;
import static jcuda.runtime.JCuda.cudaCreateChannelDesc;
import static jcuda.runtime.JCuda.cudaFreeArray;
import static jcuda.runtime.JCuda.cudaFreeMipmappedArray;
import static jcuda.runtime.JCuda.cudaGetChannelDesc;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.JCuda.cudaMalloc3D;
import static jcuda.runtime.JCuda.cudaMallocArray;
import static jcuda.runtime.JCuda.cudaMemcpy2DToArray;
import static jcuda.runtime.JCuda.cudaMemcpy3D;
import static jcuda.runtime.JCuda.cudaMemcpy3DPeer;
import static jcuda.runtime.JCuda.cudaMemcpyFromArray;
import static jcuda.runtime.JCuda.cudaMemcpyPeer;
import static jcuda.runtime.JCuda.cudaMemcpyToArray;
import static jcuda.runtime.JCuda.cudaMemset3D;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import dev.reprise.suite.Steps;
import java.util.Arrays;
import java.util.function.Consumer;
import jcuda.Pointer;
import jcuda.driver.CUDA_ARRAY3D_DESCRIPTOR;
import jcuda.driver.CUDA_ARRAY_DESCRIPTOR;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUDA_RESOURCE_DESC;
import jcuda.driver.CUDA_RESOURCE_VIEW_DESC;
import jcuda.driver.CUDA_TEXTURE_DESC;
import jcuda.driver.CUarray;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmipmappedArray;
import jcuda.driver.CUmodule;
import jcuda.driver.CUsurfObject;
import jcuda.driver.CUsurfref;
import jcuda.driver.CUtexObject;
import jcuda.driver.CUtexref;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaChannelFormatDesc;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaMemcpy3DPeerParms;
import jcuda.runtime.cudaMipmappedArray;
import jcuda.runtime.cudaPitchedPtr;

/** The codes of valid and invalid calls about arrays, their copies, textures and surfaces. */
@SuppressWarnings("deprecation") // Programs still make those calls.
public final class ArrayCodes {
    private ArrayCodes() {}

    public static void main(String[] args) throws Exception {
        Cuda.device(0);
        show("no context", cuArray3DCreate(new CUarray(), shape(4, 4, 0, INT, 1, 0)));
        Cuda.context();
        CUarray plane = array(4, 4, 0, INT, 1, 0);
        CUmipmappedArray mipmap = new CUmipmappedArray();
        ok(cuMipmappedArrayCreate(mipmap, shape(8, 8, 0, INT, 1, 0), 99));
        CUtexObject texture = texture(over(plane));
        CUmodule module = module("references.ptx");
        shapes();
        Steps.cut();

        CUarray kept = level(mipmap, 3);
        show("level beyond the last", cuMipmappedArrayGetLevel(new CUarray(), mipmap, 4));
        show("no mipmap", cuMipmappedArrayGetLevel(new CUarray(), new CUmipmappedArray(), 0));
        show("destroy none", cuArrayDestroy(new CUarray()) + " " + cuMipmappedArrayDestroy(new CUmipmappedArray()));
        show("free none", cudaFreeArray(new cudaArray()) + " " + cudaFreeMipmappedArray(new cudaMipmappedArray()));
        show("describe none", cuArray3DGetDescriptor(new CUDA_ARRAY3D_DESCRIPTOR(), new CUarray()));
        show("flat descriptor of a level", cuArrayGetDescriptor(new CUDA_ARRAY_DESCRIPTOR(), kept));
        show(
                "flat descriptor of a volume",
                cuArrayGetDescriptor(new CUDA_ARRAY_DESCRIPTOR(), array(2, 2, 2, INT, 1, 0)));
        copies(plane);
        runtime(new cudaArray(plane));
        objects(plane, texture);
        references(module, plane);
    }

    private static void shapes() {
        int layered = CUDA_ARRAY3D_LAYERED;
        int cube = CUDA_ARRAY3D_CUBEMAP;
        int[][] shapes = {
            {0, 0, 0, INT, 1, 0},
            {4, 0, 4, INT, 1, 0},
            {4, 4, 0, INT, 3, 0},
            {4, 4, 0, INT, 0, 0},
            {4, 4, 0, 4, 1, 0},
            {4, 4, 0, INT, 1, 1 << 20},
            {4, 4, 0, INT, 1, layered},
            {4, 4, 2049, INT, 1, layered},
            {4, 4, 5, INT, 1, cube},
            {4, 5, 6, INT, 1, cube},
            {4, 4, 12, INT, 1, cube},
            {4, 4, 7, INT, 1, cube | layered},
            {4, 4, 4, INT, 1, CUDA_ARRAY3D_TEXTURE_GATHER},
            {131072, 0, 0, INT, 1, 0},
            {131073, 0, 0, INT, 1, 0},
            {1, 65537, 0, INT, 1, 0},
            {1, 1, 16385, INT, 1, 0},
            {16384, 16384, 16384, INT, 4, 0},
            {4, 4, 0, CU_AD_FORMAT_UNORM_INT8X4, 1, 0}
        };
        for (int[] s : shapes) {
            show(Arrays.toString(s), cuArray3DCreate(new CUarray(), shape(s[0], s[1], s[2], s[3], s[4], s[5])));
        }
        show("no levels", cuMipmappedArrayCreate(new CUmipmappedArray(), shape(8, 8, 0, INT, 1, 0), 0));
    }

    private static void copies(CUarray plane) {
        Pointer host = Pointer.to(new int[256]);
        copy("whole", plane, c -> {});
        copy("too wide", plane, c -> c.srcXInBytes = 4);
        copy("too high", plane, c -> c.srcY = 1);
        copy("too deep", plane, c -> c.Depth = 2);
        copy("nothing", plane, c -> c.Depth = 0);
        copy("part of an element", plane, c -> c.WidthInBytes = 3);
        copy("from within an element", plane, c -> {
            c.srcXInBytes = 2;
            c.WidthInBytes = 4;
        });
        copy("short pitch", plane, c -> c.dstPitch = 12);
        copy("no pitch", plane, c -> c.dstPitch = 0);
        copy("no pitch for one row", plane, c -> {
            c.dstPitch = 0;
            c.Height = 1;
        });
        copy("no height for one slice", plane, c -> c.dstHeight = 0);
        copy("short height", array(4, 4, 2, INT, 1, 0), c -> c.dstHeight = 3);
        copy("a level of detail", plane, c -> c.srcLOD = 1);
        copy("no array", plane, c -> c.srcArray = new CUarray());
        copy("no such type", plane, c -> c.srcMemoryType = 9);
        CUDA_MEMCPY2D flat = new CUDA_MEMCPY2D();
        flat.srcMemoryType = CU_MEMORYTYPE_ARRAY;
        flat.srcArray = plane;
        flat.dstMemoryType = CU_MEMORYTYPE_HOST;
        flat.dstHost = host;
        flat.WidthInBytes = 16;
        for (int[] c :
                new int[][] {{4, 16, 0}, {4, 0, 0}, {4, 12, 0}, {1, 12, 0}, {4, 16, 4}, {1, 16, 4}, {5, 16, 0}}) {
            flat.Height = c[0];
            flat.dstPitch = c[1];
            flat.dstXInBytes = c[2];
            show("2D copy with height, pitch and x " + Arrays.toString(c), cuMemcpy2D(flat));
        }
        show("one row", cuMemcpyAtoH(host, plane, 0, 16));
        show("more than a row", cuMemcpyAtoH(host, plane, 0, 20));
        show("from the second row", cuMemcpyAtoH(host, plane, 16, 16));
        show("beyond the array", cuMemcpyHtoA(plane, 0, host, 68));
        show("odd bytes", cuMemcpyHtoA(plane, 1, host, 2));
        show("other elements", cuMemcpyAtoA(plane, 0, array(8, 0, 0, CU_AD_FORMAT_HALF, 1, 0), 0, 8));
    }

    private static void copy(String name, CUarray from, Consumer<CUDA_MEMCPY3D> change) {
        CUDA_MEMCPY3D copy = whole(from);
        copy.dstMemoryType = CU_MEMORYTYPE_HOST;
        copy.dstHost = Pointer.to(new int[256]);
        change.accept(copy);
        show("copy " + name, cuMemcpy3D(copy));
    }

    private static void runtime(cudaArray plane) {
        int[][] formats = {
            {32, 32, 32, 0, 2}, {8, 16, 0, 0, 1}, {8, 0, 0, 0, 2}, {64, 0, 0, 0, 0}, {8, 0, 0, 0, 3}, {16, 16, 0, 0, 2}
        };
        for (int[] f : formats) {
            cudaChannelFormatDesc format = cudaCreateChannelDesc(f[0], f[1], f[2], f[3], f[4]);
            show("channels " + Arrays.toString(f), cudaMallocArray(new cudaArray(), format, 4, 4));
        }
        cudaChannelFormatDesc ints = new cudaChannelFormatDesc();
        show("channels", cudaGetChannelDesc(ints, plane) + " " + ints.x + " " + ints.y + " " + ints.f);
        show("no width", cudaMallocArray(new cudaArray(), ints, 0, 0));
        show("layers without depth", cudaMallocArray(new cudaArray(), ints, 4, 4, cudaArrayLayered));
        Pointer host = Pointer.to(new int[256]);
        show("wrong way", cudaMemcpy2DToArray(plane, 0, 0, host, 16, 16, 4, cudaMemcpyDeviceToHost));
        show("wrong way back", cudaMemcpyFromArray(host, plane, 0, 0, 16, cudaMemcpyHostToDevice));
        show("default way", cudaMemcpy2DToArray(plane, 0, 0, host, 16, 16, 4, cudaMemcpyDefault));
        show("short pitch", cudaMemcpy2DToArray(plane, 0, 0, host, 12, 16, 4, cudaMemcpyHostToDevice));
        show("too high", cudaMemcpy2DToArray(plane, 0, 1, host, 16, 16, 4, cudaMemcpyHostToDevice));
        show("too long", cudaMemcpyToArray(plane, 0, 0, host, 68, cudaMemcpyHostToDevice));
        cudaMemcpy3DParms copy = new cudaMemcpy3DParms();
        copy.extent = new cudaExtent(4, 4, 1);
        copy.kind = cudaMemcpyDeviceToHost;
        copy.dstPtr.ptr = host;
        copy.dstPtr.pitch = 12;
        show("no source", cudaMemcpy3D(copy));
        copy.srcArray = plane;
        show("short pitch in 3D", cudaMemcpy3D(copy));
        copy.dstArray = plane;
        show("two targets", cudaMemcpy3D(copy));
        cudaPitchedPtr box = new cudaPitchedPtr();
        ok(cudaMalloc3D(box, new cudaExtent(16, 4, 2)));
        for (long[] e : new long[][] {{16, 4, 2}, {16, 4, 0}, {16, 5, 2}, {1024, 2, 2}}) {
            show("memset " + Arrays.toString(e), cudaMemset3D(box, 0, new cudaExtent(e[0], e[1], e[2])));
        }
        cudaMemcpy3DPeerParms peers = new cudaMemcpy3DPeerParms();
        peers.srcArray = plane;
        peers.dstPtr = box;
        peers.extent = copy.extent;
        show("its own peer", cudaMemcpy3DPeer(peers) + " " + cudaMemcpyPeer(box.ptr, 0, Cuda.counting(1), 0, 4));
        show("no such peer", cudaMemcpyPeer(Cuda.counting(1), 0, Cuda.counting(1), 99, 4));
        show("last error", cudaGetLastError());
    }

    private static void objects(CUarray plane, CUtexObject texture) {
        CUdeviceptr memory = floats(1024);
        CUDA_TEXTURE_DESC point = sampler(0, 0, 0);
        create("no array", over(new CUarray()), point);
        CUDA_RESOURCE_DESC unknown = over(plane);
        unknown.resType = 9;
        create("no such type", unknown, point);
        create("filtered ints", over(plane), sampler(0, CU_TR_FILTER_MODE_LINEAR, CU_TRSF_READ_AS_INTEGER));
        create("no such address mode", over(plane), sampler(9, 0, 0));
        create("no such flags", over(plane), sampler(0, 0, 1 << 20));
        create("misaligned", over(at(address(memory) + 4), 4), point);
        create("beyond the allocation", over(memory, 1 << 22), point);
        create("no memory", over(new CUdeviceptr(), 4), point);
        create("no bytes", over(memory, 0), point);
        create("odd pitch", over(memory, 4, 4, 20), point);
        create("short pitch", over(memory, 16, 4, 32), point);
        show("surface without its flag", cuSurfObjectCreate(new CUsurfObject(), over(plane)));
        show("surface over memory", cuSurfObjectCreate(new CUsurfObject(), over(memory, 4)));
        CUDA_TEXTURE_DESC sampler = new CUDA_TEXTURE_DESC();
        show(
                "sampler",
                cuTexObjectGetTextureDesc(sampler, texture) + " " + sampler.addressMode[2] + " " + sampler.flags);
        show("no view", cuTexObjectGetResourceViewDesc(new CUDA_RESOURCE_VIEW_DESC(), texture));
        show(
                "destroy no object",
                cuTexObjectDestroy(new CUtexObject()) + " " + cuSurfObjectDestroy(new CUsurfObject()));
        show("destroy", cuTexObjectDestroy(texture));
        show("describe no object", cuTexObjectGetResourceDesc(new CUDA_RESOURCE_DESC(), new CUtexObject()));
    }

    private static void create(String name, CUDA_RESOURCE_DESC resource, CUDA_TEXTURE_DESC sampler) {
        show("texture, " + name, cuTexObjectCreate(new CUtexObject(), resource, sampler, null));
    }

    private static void references(CUmodule module, CUarray plane) {
        CUtexref image = new CUtexref();
        CUsurfref canvas = new CUsurfref();
        show(
                "no such reference",
                cuModuleGetTexRef(new CUtexref(), module, "nothing") + " "
                        + cuModuleGetSurfRef(new CUsurfref(), module, "nothing"));
        show(
                "references",
                cuModuleGetTexRef(image, module, "image") + " " + cuModuleGetSurfRef(canvas, module, "canvas"));
        show("unbound", cuTexRefGetArray(new CUarray(), image) + " " + cuTexRefGetAddress(new CUdeviceptr(), image));
        int[][] out = new int[5][1];
        ok(cuTexRefGetFormat(out[0], out[1], image));
        ok(cuTexRefGetAddressMode(out[2], image, 0));
        ok(cuTexRefGetFilterMode(out[3], image));
        ok(cuTexRefGetFlags(out[4], image));
        show("defaults", Arrays.deepToString(out));
        show("no such axis", cuTexRefSetAddressMode(image, 3, 0));
        show("three channels", cuTexRefSetFormat(image, FLOAT, 3));
        long[] offset = new long[1];
        show("misaligned", cuTexRefSetAddress(offset, image, at(address(floats(256)) + 8), 64) + " " + offset[0]);
        show("surface without its flag", cuSurfRefSetArray(canvas, plane, 0));
    }
}
