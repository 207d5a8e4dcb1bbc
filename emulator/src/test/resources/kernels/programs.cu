// Ordinary kernels. Built twice: nvcc -ptx -arch=sm_80 -lineinfo, and with -G as programs-debug.ptx.
#include "corpus.h"
#define ALL 0xffffffffu

KERNEL(divisions)
{
    u64 a = in[ID], b = in[(ID + 1) % THREADS] >> (ID % 64) | 1;
    OUT(0) = a / b;
    OUT(1) = (long long)a % (long long)b;
    OUT(2) = (int)a / 7 + (unsigned)a % 1000 + (short)a / (signed char)b;
    OUT(3) = (u64)(((unsigned __int128)a * b + a) >> 61);
    OUT(4) = (u64)((((unsigned __int128)a << 64) + b) / b);
}

struct Particle { float3 position; double mass; char tag; short kind; };

__device__ __noinline__ Particle moved(Particle p, int steps)
{
    for (int i = 0; i < steps; i++)
        p.position.x = fmaf(p.position.y, 0.25f, p.position.x), p.mass += p.kind, p.tag ^= i;
    return p;
}

KERNEL(structs)
{
    u64 v = in[ID];
    Particle p = moved({{(float)(v & 255), (float)(int)v, 1}, (double)v, (char)v, (short)(v >> 9)}, v % 7);
    OUT(0) = __float_as_uint(p.position.x);
    OUT(1) = __double_as_longlong(p.mass);
    OUT(2) = p.tag * p.kind;
}

__device__ __noinline__ unsigned tree(unsigned n, unsigned *visits)
{
    unsigned mine[2] = {n, 0};
    ++*visits;
    return n < 2 ? n : tree(n - 1, &mine[n & 1]) * 3 + tree(n - 2, visits) + mine[0] + mine[1];
}

KERNEL(recursion)
{
    unsigned visits = 0;
    OUT(0) = tree(in[ID] % 7, &visits);
    OUT(1) = visits;
}

__device__ int twice(int x) { return 2 * x; }
__device__ int squared(int x) { return x * x; }
__device__ int (*operations[])(int) = {twice, squared};
struct Shape { __device__ virtual int area(int size) const { return size; } };
struct Square : Shape { __device__ int area(int size) const override { return size * size; } };

KERNEL(indirectCalls)
{
    Shape line;
    Square square;
    const Shape *shape = in[ID] & 2 ? &line : &square;
    OUT(0) = operations[in[ID] & 1](ID);
    OUT(1) = shape->area(ID);
}

KERNEL(branches)
{
    u64 v = in[ID];
    for (int i = 0; i < (int)(in[ID] % 23); i++) {
        switch (v % 11) {
        case 0: v = v * 5 + 1; break;
        case 1: v >>= 3; continue;
        case 2: v ^= in[v % THREADS];
        case 3: v += __popcll(v); break;
        case 4: v = __brevll(v); break;
        case 5: OUT(1) = v; return;
        case 6: v -= __clzll(v) + __ffsll(v); break;
        case 7: v = __umul64hi(v, ~v); break;
        default: v = v << 7 | v >> 57;
        }
        OUT(0) += v;
    }
}

KERNEL(localArrays)
{
    short keys[16];
    for (int i = 0; i < 16; i++) {
        short key = in[(ID + 37 * i) % THREADS];
        int at = i;
        for (; at > 0 && keys[at - 1] > key; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
    OUT(0) = keys[in[ID] % 16];
}

__device__ short primes[8] = {2, 3, 5, -7, 11};
__device__ short *middle = primes + 3;
__device__ const char *words[] = {"checkpoint", "restore"};
__constant__ double weights[2][2] = {{0.1, -2.5}, {1e300, 4}};
struct __attribute__((packed)) Tagged { char tag; short *target; };
__device__ Tagged tagged = {9, primes + 1};

KERNEL(variables)
{
    OUT(0) = primes[ID % 8] + *middle;
    OUT(1) = words[ID & 1][ID % 7];
    OUT(2) = __double_as_longlong(weights[ID & 1][ID >> 1 & 1]);
    OUT(3) = tagged.tag + *tagged.target;
}

KERNEL(vectors)
{
    uint4 quad = ((const uint4 *)in)[ID / 2];
    char4 bytes = ((const char4 *)in)[ID];
    ((uint4 *)out)[ID] = make_uint4(quad.w, quad.x + bytes.y, quad.y, quad.z - bytes.w);
    ((short2 *)&OUT(2))[1] = make_short2(bytes.x, bytes.z);
    ((double2 *)(out + 4 * THREADS))[ID] = make_double2(quad.x, bytes.y);
}

__device__ __noinline__ u64 bump(u64 *anywhere) { return ++*anywhere + __isShared(anywhere) + 2 * __isLocal(anywhere) + 4 * __isGlobal(anywhere); }

KERNEL(sharedMemory)
{
    __shared__ unsigned char tile[8][17];
    extern __shared__ u64 dynamic[];
    tile[TID / 16][TID % 16] = in[ID];
    dynamic[TID] = in[ID];
    for (int step = 1; step < 128; step *= 2) {
        __syncthreads();
        u64 before = TID >= step ? dynamic[TID - step] : 0;
        __syncthreads();
        dynamic[TID] += before;
    }
    OUT(0) = dynamic[TID] + tile[TID % 8][TID / 8];
    u64 local = ID;
    OUT(1) = bump(ID % 3 == 0 ? &local : ID % 3 == 1 ? &dynamic[TID] : &OUT(2));
}

KERNEL(barriers)
{
    __shared__ u64 handed[32];
    OUT(0) = __syncthreads_count(in[ID] & 1);
    OUT(1) = !!__syncthreads_and(ID != 200) + 2 * !!__syncthreads_or(ID == 300);
    if (TID >= 96) {
        handed[TID - 96] = in[ID];
        asm volatile("bar.arrive 1, 64;" ::: "memory");
    } else if (TID < 32) {
        asm volatile("bar.sync 1, 64;" ::: "memory");
        OUT(2) = handed[TID];
    }
    if (TID >= 64)
        return;
    __syncthreads();
    OUT(3) = 1;
}

KERNEL(atomics)
{
    __shared__ int bins[8];
    if (TID < 8)
        bins[TID] = 0;
    __syncthreads();
    u64 v = in[ID];
    atomicAdd(&bins[v % 8], (int)v);
    atomicMax((long long *)out, (long long)v);
    atomicMin((int *)(out + 1), (int)v);
    atomicXor(out + 2, v);
    atomicInc((unsigned *)(out + 3), 100);
    atomicDec((unsigned *)(out + 4), 100);
    atomicAdd((float *)(out + 5), (float)(v % 100));
    atomicAdd((double *)(out + 6), (double)(int)v);
    for (u64 seen = 1, old = 0; seen != old;)
        seen = old, old = atomicCAS(out + 7, seen, seen * (v | 1) + (v | 1) - 1);
    __syncthreads();
    OUT(1) = bins[TID % 8];
}

// Lanes of one warp take turns in a lock, and the first warp waits for the last.
KERNEL(spinning)
{
    __shared__ int lock;
    __shared__ volatile int total, ready;
    if (TID == 0)
        lock = total = ready = 0;
    __syncthreads();
    if (TID == 127)
        ready = 1;
    while (!ready) {}
    if (TID % 8 == 0) {
        while (atomicCAS(&lock, 0, 1) != 0) {}
        total = total + ID;
        __threadfence_block();
        atomicExch(&lock, 0);
    }
    __syncthreads();
    OUT(0) = total;
}

KERNEL(warps)
{
    unsigned v = in[ID], sum = v;
    int same;
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_down_sync(ALL, sum, distance);
    OUT(0) = sum;
    OUT(1) = __shfl_up_sync(ALL, in[ID], 3, 8) ^ __shfl_xor_sync(ALL, v, 5, 16) ^ __shfl_sync(ALL, v, v, 4);
    OUT(2) = __ballot_sync(ALL, v & 1);
    OUT(3) = __any_sync(ALL, v % 40 == 0) + 2 * __all_sync(ALL, v % 40) + 4 * __uni_sync(ALL, ID < 100);
    OUT(4) = __match_any_sync(ALL, v % 5);
    OUT(5) = __match_all_sync(ALL, (u64)(ID / 48), &same);
    OUT(6) = same + __reduce_add_sync(ALL, v) + __reduce_min_sync(ALL, (int)v) + __reduce_xor_sync(ALL, v);
    OUT(7) = __activemask();
}

KERNEL(divergedWarps)
{
    __shared__ unsigned posted[128];
    unsigned v = in[ID], odd = __ballot_sync(ALL, v & 1);
    if (v & 1) {
        OUT(0) = __reduce_max_sync(odd, v);
        posted[TID] = v;
        __syncwarp();
        OUT(1) = __shfl_xor_sync(ALL, v, 1);
    } else {
        OUT(2) = __shfl_sync(~odd, v, __ffs(~odd) - 1);
        posted[TID] = ~v;
        __syncwarp();
        OUT(3) = __shfl_xor_sync(ALL, v + 1, 1);
    }
    OUT(4) = posted[TID ^ 7];
    if (TID % 32 < 20)
        OUT(5) = __ballot_sync(0xfffff, v & 2);
}
