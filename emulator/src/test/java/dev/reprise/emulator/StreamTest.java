package dev.reprise.emulator;

import static dev.reprise.emulator.Gpu.ok;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_HANDLE;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_VALUE;
import static jcuda.driver.CUresult.CUDA_ERROR_NOT_READY;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuEventQuery;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuFuncGetModule;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.driver.JCudaDriver.cuModuleUnload;
import static jcuda.driver.JCudaDriver.cuStreamAddCallback;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.driver.JCudaDriver.cuStreamQuery;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitEvent;
import static jcuda.driver.JCudaDriver.cuStreamWaitValue32;
import static jcuda.driver.JCudaDriver.cuStreamWriteValue32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamWaitValue_flags;
import jcuda.driver.CUstream_flags;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each launch appends a digit to a number in pinned memory, which so shows what has run, and in which order. */
class StreamTest extends OnGpu {
    private final CUfunction append = gpu.tool("append");
    private final Pointer number = new Pointer();
    private final CUstream blocking = gpu.stream(0);
    private final CUstream independent = gpu.stream(CUstream_flags.CU_STREAM_NON_BLOCKING);

    @BeforeEach
    void pinNumber() {
        ok(cuMemAllocHost(number, 4));
        number.getByteBuffer().putInt(0, 0);
    }

    @Test
    void workStaysPendingUntilItsOwnStreamIsWaitedFor() {
        append(1, blocking);
        append(2, independent);
        assertEquals(0, number());
        ok(cuStreamSynchronize(independent));
        assertEquals(2, number());
        ok(cuCtxSynchronize());
        assertEquals(21, number());
    }

    @Test
    void theDefaultStreamIsOrderedWithBlockingStreamsOnly() {
        CUstream other = gpu.stream(0);
        append(9, independent);
        append(1, other);
        append(2, null);
        append(3, blocking);
        append(4, other);
        ok(cuStreamSynchronize(blocking));
        assertEquals(123, number());
        ok(cuStreamSynchronize(null));
        assertEquals(1234, number());
    }

    @Test
    void anEventCoversOnlyTheWorkBeforeItWasRecorded() {
        CUevent event = gpu.event(0);
        append(1, independent);
        ok(cuEventRecord(event, independent));
        ok(cuStreamWaitEvent(blocking, event, 0));
        append(9, independent);
        ok(cuEventRecord(event, independent));
        append(2, blocking);
        ok(cuStreamSynchronize(blocking));
        assertEquals(12, number());
    }

    @Test
    void pollingMakesProgress() {
        append(1, independent);
        assertEquals(CUDA_ERROR_NOT_READY, cuStreamQuery(independent));
        ok(cuStreamQuery(independent));
        CUevent event = gpu.event(0);
        ok(cuEventRecord(event, independent));
        assertEquals(CUDA_ERROR_NOT_READY, cuEventQuery(event));
        ok(cuEventQuery(event));
        assertEquals(1, number());
    }

    @Test
    void pollingAStreamThatWaitsForAnotherComesToAnEnd() {
        CUdeviceptr flag = new CUdeviceptr();
        ok(cuMemAlloc(flag, Integer.BYTES));
        ok(cuStreamWaitValue32(independent, flag, 1, CUstreamWaitValue_flags.CU_STREAM_WAIT_VALUE_EQ));
        ok(cuStreamWriteValue32(blocking, flag, 1, 0));
        assertTrue(IntStream.range(0, 10).anyMatch(poll -> cuStreamQuery(independent) == 0));
    }

    @Test
    void freeingWaitsEvenForADestroyedStream() {
        CUdeviceptr memory = gpu.allocate(8);
        append(1, independent);
        ok(cuStreamDestroy(independent));
        ok(cuMemFree(memory));
        assertEquals(1, number());
    }

    @Test
    void aCopyFromPinnedMemoryReadsItLate() {
        CUdeviceptr copy = gpu.allocate(4);
        ok(cuMemcpyHtoDAsync(copy, number, 4, blocking));
        number.getByteBuffer().putInt(0, 7);
        assertEquals(7, gpu.download(copy, 1)[0]);
    }

    @Test
    void callbacksRunInStreamOrder() {
        List<Integer> seen = new ArrayList<>();
        append(1, blocking);
        ok(cuLaunchHostFunc(blocking, data -> seen.add(number()), null));
        append(2, blocking);
        ok(cuStreamAddCallback(blocking, (stream, status, data) -> seen.add(number()), null, 0));
        ok(cuStreamSynchronize(blocking));
        assertEquals(List.of(1, 12), seen);
    }

    @Test
    void handlesGoStaleWithTheirOwner() {
        CUstream stream;
        CUevent event;
        CUdeviceptr memory;
        try (Gpu other = new Gpu()) {
            stream = other.stream(0);
            event = other.event(0);
            memory = other.allocate(8);
        }
        CUmodule module = new CUmodule();
        ok(cuFuncGetModule(module, append));
        ok(cuModuleUnload(module));

        assertEquals(CUDA_ERROR_INVALID_HANDLE, cuStreamSynchronize(stream));
        assertEquals(CUDA_ERROR_INVALID_HANDLE, cuEventQuery(event));
        assertEquals(CUDA_ERROR_INVALID_HANDLE, gpu.launch(append, 1, null));
        assertEquals(CUDA_ERROR_INVALID_VALUE, cuMemFree(memory));
    }

    private void append(int digit, CUstream stream) {
        ok(gpu.launch(append, 1, stream, Pointer.to(number), Pointer.to(new byte[] {(byte) digit})));
    }

    private int number() {
        return number.getByteBuffer().getInt(0);
    }
}
