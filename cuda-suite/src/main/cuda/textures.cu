// The kernels find their texture or surface in device memory, so its value must outlast a restore.

enum Geometry { LINEAR, LINE, PLANE, VOLUME, LINES, PLANES, LEVELS, CUBE };

template <typename T>
__device__ T fetch(cudaTextureObject_t texture, int geometry, float4 at) {
    switch (geometry) {
        case LINEAR: return tex1Dfetch<T>(texture, (int) at.x);
        case LINE: return tex1D<T>(texture, at.x);
        case PLANE: return tex2D<T>(texture, at.x, at.y);
        case VOLUME: return tex3D<T>(texture, at.x, at.y, at.z);
        case LINES: return tex1DLayered<T>(texture, at.x, (int) at.z);
        case PLANES: return tex2DLayered<T>(texture, at.x, at.y, (int) at.z);
        case LEVELS: return tex2DLod<T>(texture, at.x, at.y, at.z);
        default: return texCubemap<T>(texture, at.x, at.y, at.z);
    }
}

extern "C" __global__ void sampleFloats(const cudaTextureObject_t *texture, int geometry, float4 *points) {
    points[threadIdx.x] = fetch<float4>(*texture, geometry, points[threadIdx.x]);
}

extern "C" __global__ void sampleInts(const cudaTextureObject_t *texture, int geometry, float4 *points) {
    int4 texel = fetch<int4>(*texture, geometry, points[threadIdx.x]);
    points[threadIdx.x] = make_float4(texel.x, texel.y, texel.z, texel.w);
}

// Each thread changes one int of a surface that is 4 wide and 4 high. Those beyond it change nothing.
extern "C" __global__ void stirSurface(const cudaSurfaceObject_t *surface, int geometry, int salt) {
    cudaSurfaceObject_t s = *surface;
    int i = threadIdx.x, x = i % 4 * 4, y = i / 4 % 4, z = i / 16;
    cudaSurfaceBoundaryMode zero = cudaBoundaryModeZero;
    if (geometry == LINE) {
        surf1Dwrite(surf1Dread<int>(s, i * 4, cudaBoundaryModeClamp) * 31 + salt + i, s, i * 4, zero);
    } else if (geometry == PLANE) {
        surf2Dwrite(surf2Dread<int>(s, x, i / 4) * 31 + salt + i, s, x, i / 4);
    } else if (geometry == VOLUME) {
        surf3Dwrite(surf3Dread<int>(s, x, y, z, zero) * 31 + salt + i, s, x, y, z, zero);
    } else {
        uchar4 bytes = surf2DLayeredread<uchar4>(s, x, y, z);
        surf2DLayeredwrite(make_uchar4(bytes.y + salt, bytes.z + i, bytes.w, bytes.x), s, x, y, z);
    }
}
