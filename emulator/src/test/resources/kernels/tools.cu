// Small kernels for the tests of the driver. Built with nvcc -ptx -arch=sm_80.
#include <assert.h>
#include <stdio.h>

__device__ int counter = 41;

extern "C" __global__ void append(int *number, char digit) { *number = *number * 10 + digit; }

extern "C" __global__ void increment(int *values) { values[threadIdx.x]++; }

extern "C" __global__ void count() { counter++; }

extern "C" __global__ void __launch_bounds__(64) bounded(int *values, int index)
{
    __shared__ int staged[100];
    staged[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = staged[index];
}

extern "C" __global__ void insist(int *value) { assert(*value == 1); }

extern "C" __global__ void stuck()
{
    if (threadIdx.x == 0)
        __syncwarp();
    else
        __syncthreads();
}

extern "C" __global__ void allocate(void **result) { *result = malloc(8); }

extern "C" __global__ void report()
{
    printf("%d|%5u|%-4x|%lld|%c|%s|%.2f|%e|%g|%+08.3f|%%\n", -3, 7u, 255, 1LL << 40, 'k', "text", 2.675, 1234.5, 1e-5, 3.14159f);
}
