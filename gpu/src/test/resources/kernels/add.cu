// nvcc -arch=sm_75 -ptx add.cu
extern "C" __global__ void add(int *values, int amount) { values[threadIdx.x] += amount; }
