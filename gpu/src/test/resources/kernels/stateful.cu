// nvcc -arch=sm_75 -ptx stateful.cu; nvcc -arch=sm_75 -cubin stateful.cu
// nvcc -arch=sm_75 -fatbin stateful.cu
// nvcc -arch=compute_75 -fatbin --compress-mode=speed -o stateful-lz4.fatbin stateful.cu
// nvcc -arch=compute_75 -fatbin --compress-mode=size -o stateful-zstd.fatbin stateful.cu
__device__ int counter;
__managed__ int shared = 3;

extern "C" __global__ void count(int **out) {
    counter += shared++;
    *out = new int;
}
