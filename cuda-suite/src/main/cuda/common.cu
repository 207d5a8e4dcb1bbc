extern "C" __global__ void stir(unsigned *values, unsigned salt)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned v = values[i] * 1664525u + salt + i;
    values[i] = v ^ (v >> 13);
}
