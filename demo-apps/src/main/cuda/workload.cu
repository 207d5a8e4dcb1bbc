#include "common.cuh"

// The allocations, each of `each` words, count as one array.
__device__ inline u64 *word(u64 *const *allocations, u64 each, u64 index)
{
    u64 allocation = index / each;
    return allocations[allocation] + (index - allocation * each);
}

__device__ inline u64 hash(u64 index, u64 value)
{
    return mix(mix(index + 1) + value);
}

// Adds a hash of each word and its place to *sum.
extern "C" __global__ void total(u64 *const *allocations, u64 each, u64 words, u64 *sum)
{
    u64 mine = 0;
    FOR_EACH(i, words) mine += hash(i, *word(allocations, each, i));
    if (mine) atomicAdd(sum, mine);
}

// Writes `runs` runs of `length` words, each at a random place in a stretch of its own, so that none overlap.
// A word is zero if it draws any bit of `zeroBits`. *sum gets what this adds to the total.
extern "C" __global__ void rewrite(u64 *const *allocations, u64 each, u64 stretch, u64 runs, u64 length,
                                   u64 places, u64 values, u64 zeroBits, u64 *sum)
{
    u64 mine = 0;
    FOR_EACH(item, runs * length) {
        u64 run = item / length;
        u64 i = run * stretch + mix(mix(places) + run) % (stretch - length + 1) + (item - run * length);
        u64 random = mix(mix(values) + i), value = random & zeroBits ? 0 : random;
        u64 *target = word(allocations, each, i);
        mine += hash(i, value) - hash(i, *target);
        *target = value;
    }
    if (mine) atomicAdd(sum, mine);
}
