// nvcc -arch=sm_75 -ptx stateless.cu; nvcc -arch=sm_75 -cubin stateless.cu
#include <cassert>
#include <cstdio>

__constant__ int weights[4] = {1, 2, 3, 4};

extern "C" __global__ void report(float *values, int i) {
    const int primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    __shared__ float tile[32];
    tile[threadIdx.x] = sinf(values[i]) * weights[i] + primes[i];
    __syncthreads();
    assert(i >= 0);
    printf("%f\n", tile[i]);
}
