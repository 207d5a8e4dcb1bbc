// The maths library and half precision. Built with nvcc -ptx -arch=sm_80.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include "corpus.h"
#define REAL ((double)(long long)in[ID] * 0x1p-60)
#define F(x) __float_as_uint(x)
#define D(x) __double_as_longlong(x)

KERNEL(singles)
{
    float x = REAL;
    OUT(0) = F(sinf(x));
    OUT(1) = F(cosf(x * 1e20f));
    OUT(2) = F(logf(fabsf(x)));
    OUT(3) = F(sqrtf(fabsf(x)) / x);
    OUT(4) = F(roundf(x)) + F(floorf(x)) + lrintf(x);
    OUT(5) = F(ldexpf(x, ID - 256));
    OUT(6) = F(nextafterf(x, 0));
}

KERNEL(doubles)
{
    double x = REAL;
    OUT(0) = D(sin(x));
    OUT(1) = D(cos(x * 1e200));
    OUT(2) = D(exp(x * 90));
    OUT(3) = D(fmod(x * 1e9, 0.7));
    OUT(4) = D(round(x)) + D(ceil(x)) + llrint(x);
    OUT(5) = D(sqrt(fabs(x)) / x);
}

KERNEL(halves)
{
    float x = REAL;
    __half2 h = __floats2half2_rn(x, 1 / x);
    __nv_bfloat162 b = __floats2bfloat162_rn(x, 1 / x);
    OUT(0) = F(__low2float(__hfma2(h, __lowhigh2highlow(h), h)));
    OUT(1) = F(__high2float(__hmax2(__hneg2(h), __hgt2(h, __lowhigh2highlow(h)))));
    OUT(2) = __half2int_rz(__habs(h.x)) + __hlt(h.x, h.y);
    OUT(3) = F(__bfloat162float(__hadd(b.x, b.y))) + F(__high2float(__hmul2(b, b)));
    atomicAdd((__half *)&out[4 * THREADS + ID / 4], __int2half_rn(in[ID] % 64));
}

// These use approximate instructions, so they are held to the true values and not to a GPU's bits.
KERNEL(approximate)
{
    double x = (float)fabs(REAL);
    OUT(0) = D(x);
    OUT(1) = D(expf(x));
    OUT(2) = D(powf(x, 2.5f));
    OUT(3) = D(tanhf(x));
    OUT(4) = D(rsqrtf(x));
    OUT(5) = D(pow(x, 2.5));
    OUT(6) = D(log(x));
    OUT(7) = D(atan(x));
}
