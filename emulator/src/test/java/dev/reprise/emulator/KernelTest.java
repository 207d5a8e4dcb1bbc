package dev.reprise.emulator;

import static dev.reprise.emulator.Gpu.ok;
import static jcuda.driver.CUresult.CUDA_ERROR_ASSERT;
import static jcuda.driver.CUresult.CUDA_ERROR_ILLEGAL_ADDRESS;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_PTX;
import static jcuda.driver.CUresult.CUDA_ERROR_LAUNCH_FAILED;
import static jcuda.driver.CUresult.CUDA_ERROR_MISALIGNED_ADDRESS;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuIpcCloseMemHandle;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.cuda.DriverException;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmodule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class KernelTest extends OnGpu {
    @Test
    void approximateMathsStaysWithinCudasErrorBounds() {
        long[] output = Corpus.run(gpu, gpu.load(Gpu.resource("kernels/maths.ptx")), "approximate");
        for (int id = 0; id < Corpus.THREADS; id++) {
            double x = Double.longBitsToDouble(output[id]);
            double[] exact = {
                x,
                Math.exp(x),
                Math.pow(x, 2.5),
                Math.tanh(x),
                1 / Math.sqrt(x),
                Math.pow(x, 2.5),
                Math.log(x),
                Math.atan(x)
            };
            for (int column = 1; column < exact.length; column++) {
                double ulp = column < 5 ? Math.ulp((float) exact[column]) : Math.ulp(exact[column]);
                assertEquals(exact[column], Double.longBitsToDouble(output[column * Corpus.THREADS + id]), 4 * ulp);
            }
        }
    }

    @Test
    void anOverrunFaultsAndTheFaultSticks() {
        ok(gpu.launch(gpu.tool("increment"), 3, null, Pointer.to(gpu.upload(1, 2))));

        DriverException fault = assertThrows(DriverException.class, driver::ctxSynchronize);

        assertEquals(CUDA_ERROR_ILLEGAL_ADDRESS, fault.code());
        assertTrue(fault.getMessage().contains("in increment at line"), fault.getMessage());
        assertEquals(CUDA_ERROR_ILLEGAL_ADDRESS, cuMemAlloc(new CUdeviceptr(), 8));
    }

    @Test
    void aDanglingPointerFaultsEvenAfterANewAllocation() {
        CUdeviceptr freed = gpu.upload(1);
        ok(cuMemFree(freed));
        gpu.upload(1);
        assertEquals(CUDA_ERROR_ILLEGAL_ADDRESS, outcome("increment", 1, Pointer.to(freed)));
    }

    @Test
    void aMisalignedAccessFaults() {
        assertEquals(
                CUDA_ERROR_MISALIGNED_ADDRESS,
                outcome("increment", 1, Pointer.to(gpu.upload(1, 2).withByteOffset(2))));
    }

    @Test
    void sharedMemoryIsPoisonedAndBounded() {
        CUdeviceptr value = gpu.upload(1);
        ok(outcome("bounded", 1, Pointer.to(value), Pointer.to(new int[] {99})));
        assertEquals(0xdbdbdbdb, gpu.download(value, 1)[0]);
        assertEquals(CUDA_ERROR_ILLEGAL_ADDRESS, outcome("bounded", 1, Pointer.to(value), Pointer.to(new int[] {100})));
    }

    @Test
    void onlyAFalseAssertionFaults() {
        ok(outcome("insist", 1, Pointer.to(gpu.upload(1))));
        assertEquals(CUDA_ERROR_ASSERT, outcome("insist", 1, Pointer.to(gpu.upload(2))));
    }

    @Test
    void aDeadlockFaultsInsteadOfHanging() {
        assertEquals(CUDA_ERROR_LAUNCH_FAILED, outcome("stuck", 32));
    }

    @Test
    void whatIsLackingIsNamed() {
        assertLacks("the device function malloc", () -> outcome("allocate", 1, Pointer.to(gpu.allocate(8))));
        assertLacks("pmevent", () -> Snippets.run(gpu, List.of("pmevent 1")));
        assertLacks("min.xorsign.abs.f32", () -> Snippets.run(gpu, List.of("min.xorsign.abs.f32 r0, r1, r2")));
        assertLacks("%clusterid.x", () -> Snippets.run(gpu, List.of("mov.u32 r0, %clusterid.x")));
        assertLacks("cubins", () -> driver.moduleLoadData(new byte[] {0x7f, 'E', 'L', 'F'}));
        assertLacks("the call cuIpcCloseMemHandle", () -> cuIpcCloseMemHandle(new CUdeviceptr()));
        assertLacks("the call cudaIpcCloseMemHandle", () -> jcuda.runtime.JCuda.cudaIpcCloseMemHandle(new Pointer()));
    }

    @Test
    void aLackingInstructionDoesNotSpoilAKernelThatCannotReachIt() {
        String ptx = Gpu.resource("kernels/programs.ptx");
        long[] expected = Corpus.run(gpu, gpu.load(ptx), "indirectCalls");
        assertArrayEquals(expected, Corpus.run(gpu, gpu.load(ptx + ".func unused() { pmevent 1; }"), "indirectCalls"));
    }

    @Test
    void truncatedPtxIsRefused() {
        String ptx = Gpu.resource("kernels/tools.ptx");
        int start = ptx.indexOf(".entry bounded");
        for (int end = start + 6; end <= ptx.indexOf('}', start); end = ptx.indexOf(' ', end + 1)) {
            assertEquals(CUDA_ERROR_INVALID_PTX, cuModuleLoadData(new CUmodule(), ptx.substring(0, end)));
        }
    }

    private int outcome(String tool, int threads, Pointer... parameters) {
        ok(gpu.launch(gpu.tool(tool), threads, null, parameters));
        return cuCtxSynchronize();
    }

    private static void assertLacks(String name, Executable call) {
        String message = assertThrows(UnsupportedOperationException.class, call).getMessage();
        assertTrue(message.contains(name), message);
    }
}
