// Every kernel runs as 2x2 blocks of 16x4x2 threads, with 1 KiB of dynamic shared memory.
// `in` holds THREADS random words, and `out` has COLUMNS zeroed words for each thread.
typedef unsigned long long u64;
#define THREADS 512
#define COLUMNS 8
#define TID (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z))
#define BID (blockIdx.x + gridDim.x * blockIdx.y)
#define ID (BID * 128 + TID)
#define OUT(column) out[(column) * THREADS + ID]
#define KERNEL(name) extern "C" __global__ void name(const u64 *__restrict__ in, u64 *out)
