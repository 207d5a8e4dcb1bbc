package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.counting;
import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.CUstreamAttrID.CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY;
import static jcuda.driver.CUsynchronizationPolicy.CU_SYNC_POLICY_BLOCKING_SYNC;
import static jcuda.driver.CUsynchronizationPolicy.CU_SYNC_POLICY_SPIN;
import static jcuda.driver.CUsynchronizationPolicy.CU_SYNC_POLICY_YIELD;
import static jcuda.driver.JCudaDriver.cuFuncSetBlockShape;
import static jcuda.driver.JCudaDriver.cuFuncSetSharedSize;
import static jcuda.driver.JCudaDriver.cuLaunch;
import static jcuda.driver.JCudaDriver.cuLaunchGrid;
import static jcuda.driver.JCudaDriver.cuLaunchGridAsync;
import static jcuda.driver.JCudaDriver.cuParamSetSize;
import static jcuda.driver.JCudaDriver.cuParamSetf;
import static jcuda.driver.JCudaDriver.cuParamSeti;
import static jcuda.driver.JCudaDriver.cuParamSetv;
import static jcuda.driver.JCudaDriver.cuStreamCopyAttributes;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamCreateWithPriority;
import static jcuda.driver.JCudaDriver.cuStreamGetAttribute;
import static jcuda.driver.JCudaDriver.cuStreamGetPriority;
import static jcuda.driver.JCudaDriver.cuStreamSetAttribute;
import static jcuda.runtime.JCuda.cudaStreamSetAttribute;

import dev.reprise.suite.Steps;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamAttrValue;
import jcuda.runtime.cudaStreamAttrValue;
import jcuda.runtime.cudaStream_t;

/** A function keeps its block shape and parameters, and a stream its attributes. */
public final class OldLaunches {
    private static final int COUNT = 64;
    private static final int POLICY = CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY;

    private OldLaunches() {}

    @SuppressWarnings("deprecation") // They are what it is about.
    public static void main(String[] args) throws Exception {
        Cuda.context();
        CUdeviceptr values = counting(COUNT);
        CUfunction stir = Cuda.stir();
        ok(cuFuncSetBlockShape(stir, 8, 1, 1));
        ok(cuFuncSetBlockShape(stir, COUNT / 2, 1, 1));
        ok(cuFuncSetSharedSize(stir, 128));
        ok(cuParamSeti(stir, 8, 1));
        ok(cuParamSetv(stir, 0, Pointer.to(new int[] {1, 2, 3}), 12));
        ok(cuParamSetv(stir, 0, Pointer.to(values), 8));
        ok(cuParamSetf(stir, 8, 0.5f));
        ok(cuParamSetSize(stir, 12));
        ok(cuLaunch(stir));
        CUstream first = new CUstream();
        CUstream second = new CUstream();
        ok(cuStreamCreateWithPriority(first, 0, -1));
        ok(cuStreamCreate(second, 0));
        CUstreamAttrValue value = new CUstreamAttrValue();
        value.syncPolicy = CU_SYNC_POLICY_YIELD;
        ok(cuStreamSetAttribute(first, POLICY, value));
        ok(cuStreamCopyAttributes(second, first));
        value.syncPolicy = CU_SYNC_POLICY_SPIN;
        ok(cuStreamSetAttribute(new CUstream(), POLICY, value));
        Steps.cut();

        ok(cuLaunchGrid(stir, 2, 1));
        ok(cuParamSeti(stir, 8, 9));
        cudaStreamAttrValue blocking = new cudaStreamAttrValue();
        blocking.syncPolicy = CU_SYNC_POLICY_BLOCKING_SYNC;
        ok(cudaStreamSetAttribute(new cudaStream_t(first), POLICY, blocking));
        Steps.cut();

        ok(cuLaunchGridAsync(stir, 2, 1, second));
        show("values", digest(values, COUNT));
        for (CUstream stream : new CUstream[] {first, second, new CUstream()}) {
            int[] priority = new int[1];
            ok(cuStreamGetAttribute(stream, POLICY, value));
            ok(cuStreamGetPriority(stream, priority));
            show("policy and priority", value.syncPolicy + " " + priority[0]);
        }
    }
}
