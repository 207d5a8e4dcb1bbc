// Lennard-Jones units. A coordinate is a fraction of the periodic box in 32-bit fixed point, so it
// wraps round by itself and is as precise at the far end of a large box as at the origin.
// The box has side^3 cells; first[cell] and next[atom] chain the atoms of each.
#include "common.cuh"

#define CELL 1.125f               // no narrower than the cut-off
#define CUTOFF_SQUARED 1.259921f  // at the potential's minimum, so atoms only repel
#define TIME_STEP 0.002f
#define END 0xffffffffu

// The length of one unit of a coordinate.
__device__ inline float resolution(unsigned side)
{
    return __fmul_rn(__uint2float_rn(side), CELL * 0x1p-32f);
}

__device__ inline uint3 cellOf(uint3 at, unsigned side)
{
    return make_uint3((u64)at.x * side >> 32, (u64)at.y * side >> 32, (u64)at.z * side >> 32);
}

__device__ inline u64 cellIndex(unsigned x, unsigned y, unsigned z, unsigned side)
{
    return ((u64)z * side + y) * side + x;
}

// The cell before (0), at (1) or after (2) the given one along an axis.
__device__ inline unsigned beside(unsigned cell, unsigned which, unsigned side)
{
    return (cell + side - 1 + which) % side;
}

__device__ inline float squared(float3 v)
{
    return __fmaf_rn(v.x, v.x, __fmaf_rn(v.y, v.y, __fmul_rn(v.z, v.z)));
}

__device__ inline float3 plusScaled(float3 sum, float scale, float3 v)
{
    return make_float3(__fmaf_rn(scale, v.x, sum.x), __fmaf_rn(scale, v.y, sum.y), __fmaf_rn(scale, v.z, sum.z));
}

// Adds the force from an atom at `from` on one at `on`.
__device__ inline float3 plusRepulsion(float3 force, uint3 on, uint3 from, float unit)
{
    float3 apart = make_float3(__fmul_rn(__int2float_rn(on.x - from.x), unit),
                               __fmul_rn(__int2float_rn(on.y - from.y), unit),
                               __fmul_rn(__int2float_rn(on.z - from.z), unit));
    float r2 = squared(apart);
    if (r2 >= CUTOFF_SQUARED) return force;
    float inverse2 = __fdiv_rn(1, r2), inverse6 = __fmul_rn(inverse2, __fmul_rn(inverse2, inverse2));
    return plusScaled(force, __fmul_rn(__fmul_rn(inverse2, inverse6), __fmaf_rn(48, inverse6, -24)), apart);
}

// Puts one atom in the middle of each of the first cells, with a random velocity.
extern "C" __global__ void place(uint3 *position, float3 *velocity, u64 atoms, u64 side)
{
    unsigned width = 0xffffffffu / side, middle = width / 2;
    FOR_EACH(i, atoms) {
        position[i] = make_uint3(i % side * width + middle, i / side % side * width + middle,
                                 i / side / side * width + middle);
        velocity[i] = make_float3(__fmul_rn(2, uniform(1, i)), __fmul_rn(2, uniform(2, i)), __fmul_rn(2, uniform(3, i)));
    }
}

// Moves each atom and chains it to its cell. All chains must be empty.
extern "C" __global__ void drift(uint3 *position, const float3 *velocity, unsigned *first, unsigned *next,
                                 u64 atoms, u64 side)
{
    float scale = __fdiv_rn(TIME_STEP, resolution(side));
    FOR_EACH(i, atoms) {
        uint3 at = position[i];
        at.x += __float2int_rn(__fmul_rn(velocity[i].x, scale));
        at.y += __float2int_rn(__fmul_rn(velocity[i].y, scale));
        at.z += __float2int_rn(__fmul_rn(velocity[i].z, scale));
        position[i] = at;
        uint3 cell = cellOf(at, side);
        next[i] = atomicExch(&first[cellIndex(cell.x, cell.y, cell.z, side)], (unsigned)i);
    }
}

// Atoms join a chain in any order. Sorting fixes the order in which their forces are added.
extern "C" __global__ void sortCells(unsigned *first, unsigned *next, u64 cells)
{
    FOR_EACH(cell, cells) {
        unsigned unsorted = first[cell];
        first[cell] = END;
        while (unsorted != END) {
            unsigned atom = unsorted, *link = &first[cell];
            unsorted = next[atom];
            while (*link < atom) link = &next[*link];
            next[atom] = *link;
            *link = atom;
        }
    }
}

// Accelerates each atom by those in the 27 cells around it. *speeds gets the sum of squared speeds,
// in units of 2^-20.
extern "C" __global__ void kick(const uint3 *position, float3 *velocity, const unsigned *first, const unsigned *next,
                                u64 atoms, u64 side, u64 *speeds)
{
    float unit = resolution(side);
    u64 mine = 0;
    FOR_EACH(i, atoms) {
        uint3 at = position[i], cell = cellOf(at, side);
        float3 force = make_float3(0, 0, 0);
#pragma unroll 1
        for (unsigned near = 0; near < 27; near++) {
            u64 index = cellIndex(beside(cell.x, near % 3, side), beside(cell.y, near / 3 % 3, side),
                                  beside(cell.z, near / 9, side), side);
            for (unsigned other = first[index]; other != END; other = next[other])
                if (other != i) force = plusRepulsion(force, at, position[other], unit);
        }
        velocity[i] = plusScaled(velocity[i], TIME_STEP, force);
        mine += __float2int_rn(__fmul_rn(squared(velocity[i]), 0x1p20f));
    }
    if (mine) atomicAdd(speeds, mine);
}
