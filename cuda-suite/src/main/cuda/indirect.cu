__device__ __noinline__ int twice(int x)
{
    return 2 * x;
}

__device__ int (*chosen)(int) = twice;

extern "C" __global__ void apply(int *value)
{
    *value = chosen(*value);
}
