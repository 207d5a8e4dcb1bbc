__managed__ unsigned total = 7;
__managed__ unsigned history[200];
__device__ unsigned calls;

extern "C" __global__ void accumulate(unsigned *result)
{
    history[calls++] = total;
    total = total * 31 + history[calls / 2];
    *result = total;
}
