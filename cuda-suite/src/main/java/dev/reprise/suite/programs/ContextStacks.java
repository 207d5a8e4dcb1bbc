package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.counting;
import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxGetCacheConfig;
import static jcuda.driver.JCudaDriver.cuCtxGetCurrent;
import static jcuda.driver.JCudaDriver.cuCtxGetFlags;
import static jcuda.driver.JCudaDriver.cuCtxGetLimit;
import static jcuda.driver.JCudaDriver.cuCtxPopCurrent;
import static jcuda.driver.JCudaDriver.cuCtxSetCacheConfig;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuCtxSetLimit;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;

import dev.reprise.suite.Steps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import jcuda.driver.CUcontext;
import jcuda.driver.CUctx_flags;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunc_cache;
import jcuda.driver.CUfunction;
import jcuda.driver.CUlimit;

/** Three threads and three contexts, with their flags, limits and stacks. One thread gets its context unasked. */
public final class ContextStacks {
    private static final int COUNT = 32;

    private ContextStacks() {}

    public static void main(String[] args) throws Exception {
        CUdevice device = Cuda.device(0);
        CUcontext first = new CUcontext();
        CUcontext second = new CUcontext();
        ok(cuCtxCreate(first, CUctx_flags.CU_CTX_SCHED_YIELD, device));
        ok(cuCtxSetLimit(CUlimit.CU_LIMIT_STACK_SIZE, 2048));
        CUfunction stir = Cuda.stir();
        CUdeviceptr inFirst = counting(COUNT);
        ok(cuCtxCreate(second, CUctx_flags.CU_CTX_SCHED_BLOCKING_SYNC, device));
        ok(cuCtxSetCacheConfig(CUfunc_cache.CU_FUNC_CACHE_PREFER_L1));
        CUdeviceptr inSecond = counting(COUNT);
        Map<CUcontext, String> names = new HashMap<>(Map.of(first, "first", second, "second"));
        ExecutorService worker = Executors.newSingleThreadExecutor();
        ExecutorService implicit = Executors.newSingleThreadExecutor();
        ok(worker.submit(() -> cuCtxSetCurrent(first)).get());
        ok(implicit.submit(() -> cudaDeviceSynchronize()).get());
        Steps.cut();

        worker.submit(() -> launch(stir, COUNT, null, inFirst, 3)).get();
        show(
                "worker",
                worker.submit(() -> describe(names) + " " + digest(inFirst, COUNT))
                        .get());
        CUdeviceptr inPrimary = implicit.submit(() -> counting(COUNT)).get();
        show("main", describe(names) + " " + digest(inSecond, COUNT));
        ok(cuCtxDestroy(second));
        Steps.cut();

        show("main, below that", describe(names) + " " + digest(inFirst, COUNT));
        show(
                "implicit",
                implicit.submit(() -> describe(names) + " " + digest(inPrimary, COUNT))
                        .get());
        ok(cuCtxPopCurrent(new CUcontext()));
        show("with an empty stack", cuCtxSynchronize());
        worker.shutdown();
        implicit.shutdown();
    }

    private static String describe(Map<CUcontext, String> names) {
        CUcontext current = new CUcontext();
        int[] flags = new int[1];
        long[] stack = new long[1];
        int[] cache = new int[1];
        ok(cuCtxGetCurrent(current));
        ok(cuCtxGetFlags(flags));
        ok(cuCtxGetLimit(stack, CUlimit.CU_LIMIT_STACK_SIZE));
        ok(cuCtxGetCacheConfig(cache));
        return List.of(names.getOrDefault(current, "primary"), flags[0] & 7, stack[0], cache[0])
                .toString();
    }
}
