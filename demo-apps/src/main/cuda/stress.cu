#include "common.cuh"

// One-to-one, so a wrong word stays wrong.
extern "C" __global__ void stir(unsigned *words, u64 count, u64 salt)
{
    FOR_EACH(i, count) words[i] = words[i] * 2654435761u + (unsigned)mix(salt + i);
}

extern "C" __global__ void countNonzero(const unsigned *words, u64 count, u64 *sum)
{
    u64 mine = 0;
    FOR_EACH(i, count) mine += words[i] != 0;
    if (mine) atomicAdd(sum, mine);
}
