// What both programs share. All floating-point operations name their rounding, and threads combine
// results only as integers, so no result depends on the compiler or on the order threads run in.
typedef unsigned long long u64;

// Shares the items 0 to count - 1 among the threads of a launch.
#define FOR_EACH(item, count) \
    for (u64 item = (u64)blockIdx.x * blockDim.x + threadIdx.x; item < (count); item += (u64)gridDim.x * blockDim.x)

// SplitMix64's output function: one-to-one, and every input bit affects every output bit.
__device__ inline u64 mix(u64 x)
{
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ull;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebull;
    return x ^ (x >> 31);
}

// The index-th random number of a sequence, between -1 and 1, with all of its mantissa random.
__device__ inline float uniform(u64 sequence, u64 index)
{
    return __fmul_rn(__int2float_rn((int)mix(mix(sequence) + index)), 0x1p-31f);
}

// Adds a hash of each word and its place to *sum.
extern "C" __global__ void checksum(const unsigned *words, u64 count, u64 *sum)
{
    u64 mine = 0;
    FOR_EACH(i, count) mine += mix(mix(i + 1) + words[i]);
    if (mine) atomicAdd(sum, mine);
}
