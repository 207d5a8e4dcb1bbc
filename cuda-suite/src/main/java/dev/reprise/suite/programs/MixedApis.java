package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.runtime.JCuda.cudaDeviceGetLimit;
import static jcuda.runtime.JCuda.cudaDeviceSetLimit;
import static jcuda.runtime.JCuda.cudaEventCreate;
import static jcuda.runtime.JCuda.cudaEventElapsedTime;
import static jcuda.runtime.JCuda.cudaEventRecord;
import static jcuda.runtime.JCuda.cudaEventSynchronize;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemsetAsync;
import static jcuda.runtime.JCuda.cudaSetDevice;
import static jcuda.runtime.JCuda.cudaStreamCreate;
import static jcuda.runtime.JCuda.cudaStreamDestroy;

import dev.reprise.suite.Steps;
import java.util.HashMap;
import java.util.Map;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;
import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaLimit;
import jcuda.runtime.cudaStream_t;

/** The runtime API starts CUDA and its context unasked, and the driver API works in that. */
public final class MixedApis {
    private static final int COUNT = 64;

    private MixedApis() {}

    public static void main(String[] args) throws Exception {
        Pointer values = new Pointer();
        ok(cudaMalloc(values, COUNT * 4));
        Map<Pointer, String> pool = new HashMap<>(Map.of(values, "found"));
        cudaStream_t stream = new cudaStream_t();
        ok(cudaStreamCreate(stream));
        cudaEvent_t start = new cudaEvent_t();
        cudaEvent_t end = new cudaEvent_t();
        ok(cudaEventCreate(start));
        ok(cudaEventCreate(end));
        ok(cudaEventRecord(start, stream));
        ok(cudaMemsetAsync(values, 7, COUNT * 4, stream));
        ok(cudaDeviceSetLimit(cudaLimit.cudaLimitStackSize, 4096));
        CUfunction stir = Cuda.stir();
        show("no such device", cudaSetDevice(99));
        Steps.cut();

        launch(stir, COUNT, new CUstream(stream), values, 1);
        show("last error", cudaGetLastError() + ", then " + cudaGetLastError());
        show("too much", cudaMalloc(new Pointer(), 1L << 50));
        Steps.cut();

        show("last error", cudaGetLastError() + ", then " + cudaGetLastError());
        ok(cudaEventRecord(end, stream));
        ok(cudaEventSynchronize(end));
        float[] millis = {-1};
        ok(cudaEventElapsedTime(millis, start, end));
        long[] limit = new long[1];
        ok(cudaDeviceGetLimit(limit, cudaLimit.cudaLimitStackSize));
        show("values", digest(values, COUNT) + ", time passed: " + (millis[0] > 0) + ", stack: " + limit[0]);
        show("in the pool", pool.get(values));
        ok(cudaStreamDestroy(stream));
        show("freed by the other API", cuMemFree(Cuda.at(Cuda.address(values))) + " " + cudaFree(Cuda.counting(1)));
    }
}
