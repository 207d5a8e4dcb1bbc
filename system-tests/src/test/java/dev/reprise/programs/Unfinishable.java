package dev.reprise.programs;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamWaitValue32;

import java.util.concurrent.Semaphore;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamCaptureMode;
import jcuda.driver.CUstreamWaitValue_flags;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;

/** Leaves a capture open, a callback running or a stream waiting until its test lets it go. */
public final class Unfinishable {
    private Unfinishable() {}

    public static void main(String[] args) throws Exception {
        JCudaDriver.setExceptionsEnabled(true);
        cuInit(0);
        CUdevice device = new CUdevice();
        cuDeviceGet(device, 0);
        cuCtxCreate(new CUcontext(), 0, device);
        CUdeviceptr value = new CUdeviceptr();
        cuMemAlloc(value, Integer.BYTES);
        cuMemsetD32(value, 0, 1);
        cuCtxSynchronize();
        CUstream stream = new CUstream();
        cuStreamCreate(stream, CUstream_flags.CU_STREAM_NON_BLOCKING);

        switch (args[0]) {
            case "capture" -> {
                cuStreamBeginCapture(stream, CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL);
                cuMemsetD32Async(value, 1, 1, stream);
                Go.await();
                CUgraph graph = new CUgraph();
                cuStreamEndCapture(stream, graph);
                CUgraphExec exec = new CUgraphExec();
                cuGraphInstantiate(exec, graph, 0);
                cuGraphLaunch(exec, stream);
            }
            case "callback" -> {
                Semaphore allowed = new Semaphore(0);
                cuLaunchHostFunc(stream, data -> allowed.acquireUninterruptibly(), null);
                cuMemsetD32Async(value, 1, 1, stream);
                Go.await();
                allowed.release();
            }
            default -> {
                cuStreamWaitValue32(stream, value, 1, CUstreamWaitValue_flags.CU_STREAM_WAIT_VALUE_EQ);
                cuStreamDestroy(stream);
                Go.await();
                cuMemsetD32(value, 1, 1);
            }
        }

        cuCtxSynchronize();
        int[] found = new int[1];
        cuMemcpyDtoH(Pointer.to(found), value, Integer.BYTES);
        System.out.println("value " + found[0]);
    }
}
