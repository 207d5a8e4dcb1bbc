package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.counting;
import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuCtxPopCurrent;
import static jcuda.runtime.JCuda.cudaDeviceDisablePeerAccess;
import static jcuda.runtime.JCuda.cudaDeviceEnablePeerAccess;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaPointerGetAttributes;
import static jcuda.runtime.JCuda.cudaSetDevice;

import dev.reprise.suite.Needs;
import dev.reprise.suite.Steps;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.runtime.cudaPointerAttributes;

/** A kernel on one GPU works on the other's memory, and each thread keeps the device that it chose. */
@Needs(devices = 2)
public final class TwoGpus {
    private static final int COUNT = 32;

    private TwoGpus() {}

    public static void main(String[] args) throws Exception {
        ok(cudaSetDevice(1));
        CUdeviceptr remote = counting(COUNT);
        ExecutorService worker = Executors.newSingleThreadExecutor();
        ok(worker.submit(() -> cudaSetDevice(1) + cuCtxPopCurrent(new CUcontext()))
                .get());
        ok(cudaSetDevice(0));
        ok(cudaDeviceEnablePeerAccess(1, 0));
        CUfunction stir = Cuda.stir();
        launch(stir, COUNT, null, remote, 1);
        Steps.cut();

        show("enabled again", cudaDeviceEnablePeerAccess(1, 0));
        launch(stir, COUNT, null, remote, 2);
        CUdeviceptr later = worker.submit(() -> cudaDeviceSynchronize() == 0 ? counting(COUNT) : null)
                .get();
        launch(stir, COUNT, null, later, 3);
        ok(cudaDeviceSynchronize());
        ok(cudaDeviceDisablePeerAccess(1));
        Steps.cut();

        show("disabled again", cudaDeviceDisablePeerAccess(1));
        cudaPointerAttributes attributes = new cudaPointerAttributes();
        ok(cudaPointerGetAttributes(attributes, later));
        show("the worker allocated on", attributes.device);
        show("values", List.of(digest(remote, COUNT), digest(later, COUNT)));
        worker.shutdown();
    }
}
