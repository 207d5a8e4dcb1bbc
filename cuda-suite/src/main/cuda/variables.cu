// Besides its PTX: nvcc -fatbin --no-compress -arch=sm_90 variables.cu -o variables.fatbin
__device__ unsigned counters[8];
__device__ unsigned seed = 5;
__device__ unsigned *chosen = &seed;
__constant__ unsigned weights[8] = {1, 2, 3, 4, 5, 6, 7, 8};

// Leaves addresses of variables in the program's own memory.
extern "C" __global__ void point(const unsigned **places)
{
    places[0] = counters;
    places[1] = weights;
    chosen = &counters[3];
}

extern "C" __global__ void tally(const unsigned **places, unsigned *result)
{
    static unsigned calls;
    unsigned i = ++calls % 8;
    seed = seed * 1664525u + weights[i] + *chosen;
    counters[i] += seed;
    *result = seed ^ (places[0][i] * 31 + places[1][7 - i]);
}
