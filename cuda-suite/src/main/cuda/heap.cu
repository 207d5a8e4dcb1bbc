extern "C" __global__ void allocate(void **result)
{
    *result = malloc(16);
}
