// Digests chunks of device memory, and may copy them as it goes. docs/format.md defines the digest.

typedef unsigned long long u64;

constexpr int THREADS = 256;
constexpr int VECTORS = (256 << 10) / sizeof(uint4);
// The chunks of a block share its loads of the key, which is as long as a chunk.
constexpr int CHUNKS = 4;
constexpr int SUMS = 4;
constexpr u64 CONSTANT = 1ull << 32;

__device__ u64 product(unsigned low, unsigned high, unsigned keyLow, unsigned keyHigh) {
    return (u64) (low + keyLow) * (high + keyHigh);
}

// An address of 0 is a chunk to pass over. Each value is loaded once, so a digest is that of its copy even while
// another kernel writes to the chunk.
extern "C" __global__ void __launch_bounds__(THREADS, 2)
scan(const u64 *addresses, u64 count, const uint4 *key, u64 *digests, uint4 *copies) {
    __shared__ u64 totals[CHUNKS][SUMS];
    const u64 first = (u64) blockIdx.x * CHUNKS;
    const uint4 *from[CHUNKS];
    bool isThere[CHUNKS];
    uint2 pattern[CHUNKS];
    unsigned varies[CHUNKS] = {};
    u64 sums[CHUNKS][SUMS] = {};
    __shared__ uint2 patterns[CHUNKS];
    for (int c = 0; c < CHUNKS; c++) {
        u64 address = first + c < count ? addresses[first + c] : 0;
        isThere[c] = address != 0;
        from[c] = isThere[c] ? (const uint4 *) address : key;
        if (threadIdx.x == 0) {
            patterns[c] = __ldcs((const uint2 *) from[c]);
            for (int s = 0; s < SUMS; s++) {
                totals[c][s] = 0;
            }
        }
    }
    __syncthreads();
    for (int c = 0; c < CHUNKS; c++) {
        pattern[c] = patterns[c];
    }

#pragma unroll 2
    for (int i = threadIdx.x; i < VECTORS; i += THREADS) {
        uint4 values[CHUNKS];
        for (int c = 0; c < CHUNKS; c++) {
            values[c] = __ldcs(from[c] + i);
        }
        const uint4 a = __ldg(key + i);
        const uint4 b = __ldg(key + i + 1);
        const uint2 z = __ldg((const uint2 *) (key + i + 2));
        const unsigned k[] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, z.x, z.y};
        for (int c = 0; c < CHUNKS; c++) {
            const uint4 v = values[c];
            if (copies != nullptr && isThere[c]) {
                __stcs(copies + (first + c) * VECTORS + i, v);
            }
            varies[c] |= (v.x ^ pattern[c].x) | (v.y ^ pattern[c].y) | (v.z ^ pattern[c].x) | (v.w ^ pattern[c].y);
            for (int s = 0; s < SUMS; s++) {
                sums[c][s] += product(v.x, v.y, k[2 * s], k[2 * s + 1]) + product(v.z, v.w, k[2 * s + 2], k[2 * s + 3]);
            }
        }
    }

    for (int c = 0; c < CHUNKS; c++) {
        for (int s = 0; s < SUMS; s++) {
            u64 sum = sums[c][s];
            for (int lanes = 16; lanes > 0; lanes /= 2) {
                sum += __shfl_xor_sync(~0u, sum, lanes);
            }
            if (threadIdx.x % 32 == 0) {
                atomicAdd(&totals[c][s], sum);
            }
        }
        const bool isConstant = !__syncthreads_or(varies[c] != 0);
        if (threadIdx.x == 0 && first + c < count) {
            u64 *digest = digests + (first + c) * (SUMS + 1);
            for (int s = 0; s < SUMS; s++) {
                digest[s] = isThere[c] && !isConstant ? totals[c][s] : 0;
            }
            if (isThere[c] && isConstant) {
                digest[0] = (u64) pattern[c].y << 32 | pattern[c].x;
            }
            digest[SUMS] = isThere[c] ? VECTORS * sizeof(uint4) | (isConstant ? CONSTANT : 0) : 0;
        }
    }
}
