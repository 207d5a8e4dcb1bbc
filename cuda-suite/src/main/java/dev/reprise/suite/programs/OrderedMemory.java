package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.counting;
import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuMemAllocAsync;
import static jcuda.driver.JCudaDriver.cuMemAllocFromPoolAsync;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemFreeAsync;
import static jcuda.driver.JCudaDriver.cuMemPoolCreate;
import static jcuda.driver.JCudaDriver.cuMemPoolDestroy;
import static jcuda.driver.JCudaDriver.cuMemPoolTrimTo;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;

import dev.reprise.suite.Needs;
import dev.reprise.suite.Steps;
import java.util.List;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmemAllocationType;
import jcuda.driver.CUmemLocation;
import jcuda.driver.CUmemLocationType;
import jcuda.driver.CUmemPoolProps;
import jcuda.driver.CUmemoryPool;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;

/** Two streams allocate, work and free without a wait, so each would spoil the other's memory if it got that early. */
@Needs(ownJcuda = true)
public final class OrderedMemory {
    private static final int COUNT = 64;
    private static final int BYTES = COUNT * 4;

    private OrderedMemory() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        CUfunction stir = Cuda.stir();
        CUstream[] streams = {new CUstream(), new CUstream()};
        CUdeviceptr[] kept = {new CUdeviceptr(), new CUdeviceptr()};
        CUmemPoolProps properties = new CUmemPoolProps();
        properties.allocType = CUmemAllocationType.CU_MEM_ALLOCATION_TYPE_PINNED;
        properties.location = new CUmemLocation();
        properties.location.type = CUmemLocationType.CU_MEM_LOCATION_TYPE_DEVICE;
        CUmemoryPool pool = new CUmemoryPool();
        ok(cuMemPoolCreate(pool, properties));
        // JCuda's native method damages the object after the pool's, if there is one, and a collection would find that.
        System.gc();
        for (int k = 0; k < 2; k++) {
            ok(cuStreamCreate(streams[k], CUstream_flags.CU_STREAM_NON_BLOCKING));
            ok(cuMemAllocFromPoolAsync(kept[k], BYTES, pool, streams[k]));
            ok(cuMemsetD32Async(kept[k], k, COUNT, streams[k]));
        }
        for (int step = 0; step < 12; step++) {
            int k = step % 2;
            CUdeviceptr scratch = new CUdeviceptr();
            long bytes = step % 4 < 2 ? BYTES : 3 << 20;
            ok(
                    step % 3 == 0
                            ? cuMemAllocFromPoolAsync(scratch, bytes, pool, streams[k])
                            : cuMemAllocAsync(scratch, bytes, streams[k]));
            ok(cuMemcpyDtoDAsync(scratch, kept[k], BYTES, streams[k]));
            launch(stir, COUNT, streams[k], scratch, step);
            ok(cuMemcpyDtoDAsync(kept[k], scratch, BYTES, streams[k]));
            ok(cuMemFreeAsync(scratch, streams[k]));
            if (step == 4 || step == 8) {
                Steps.cut();
            }
        }
        // What the host allocates now must not be memory that the streams still use.
        CUdeviceptr plain = counting(COUNT);
        ok(cuStreamSynchronize(streams[1]));
        ok(cuStreamSynchronize(streams[0]));
        show("values", List.of(digest(kept[0], COUNT), digest(kept[1], COUNT), digest(plain, COUNT)));
        show("freed", List.of(cuMemFree(kept[0]), cuMemFreeAsync(kept[1], null), cuMemFreeAsync(plain, streams[0])));
        show("pool", List.of(cuCtxSynchronize(), cuMemPoolTrimTo(pool, 0), cuMemPoolDestroy(pool)));
    }
}
