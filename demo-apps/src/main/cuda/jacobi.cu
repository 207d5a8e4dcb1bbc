#include "common.cuh"

extern "C" __global__ void randomise(float *grid, float *source, u64 cells)
{
    FOR_EACH(i, cells) {
        grid[i] = uniform(1, i);
        source[i] = uniform(2, i);
    }
}

// One Jacobi sweep, with zero outside the grid. Each thread climbs a column, so it reads each of
// that column's cells once. *largest gets the bits of the largest change, which sort as the floats do.
extern "C" __global__ void sweep(const float *__restrict__ grid, const float *__restrict__ source,
                                 float *__restrict__ next, u64 side, u64 height, u64 *largest)
{
    u64 plane = side * side, cells = plane * height;
    float change = 0;
    FOR_EACH(column, plane) {
        u64 y = column / side, x = column - y * side;
        float below = 0, here = grid[column];
        for (u64 i = column; i < cells; i += plane) {
            float above = i + plane < cells ? grid[i + plane] : 0;
            float alongX = __fadd_rn(x > 0 ? grid[i - 1] : 0, x + 1 < side ? grid[i + 1] : 0);
            float alongY = __fadd_rn(y > 0 ? grid[i - side] : 0, y + 1 < side ? grid[i + side] : 0);
            float neighbours = __fadd_rn(__fadd_rn(alongX, alongY), __fadd_rn(below, above));
            float updated = __fmul_rn(__fadd_rn(neighbours, source[i]), 1.0f / 6);
            next[i] = updated;
            change = fmaxf(change, fabsf(__fsub_rn(updated, here)));
            below = here;
            here = above;
        }
    }
    u64 bits = __float_as_uint(change);
    if (bits > *largest) atomicMax(largest, bits);
}
