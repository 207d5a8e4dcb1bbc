package dev.reprise.emulator;

import static dev.reprise.emulator.Gpu.ok;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_VALUE;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuMemsetD8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.emulator.base.Result;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DriverTest extends OnGpu {
    private static final long ARENA = 0x2000_0000_0000L;
    private static final long TEBIBYTE = 1L << 40;
    private static final long PAGE = 2 << 20;

    @BeforeEach
    void reserveArena() {
        assertEquals(ARENA, driver.memAddressReserve(TEBIBYTE, ARENA));
    }

    @AfterEach
    void freeArena() {
        driver.memUnmap(ARENA, TEBIBYTE);
        driver.memAddressFree(ARENA, TEBIBYTE);
    }

    @Test
    void aHintThatIsTakenGivesAnotherAddress() {
        long other = driver.memAddressReserve(PAGE, ARENA + PAGE);
        driver.memAddressFree(other, PAGE);
        assertTrue(other >= ARENA + TEBIBYTE);
    }

    @Test
    void kernelsAndCopiesSpanAdjacentMappings() {
        mapWithAccess(ARENA, PAGE);
        mapWithAccess(ARENA + PAGE, PAGE);
        CUdeviceptr seam = pointer(ARENA + PAGE - 4);
        ok(cuMemsetD32(seam, 6, 2));
        ok(gpu.launch(gpu.tool("increment"), 2, null, Pointer.to(seam)));
        assertArrayEquals(new int[] {7, 7, 0xdbdbdbdb}, gpu.download(seam, 3));
        assertEquals(CUDA_ERROR_INVALID_VALUE, cuMemsetD8(seam, (byte) 0, PAGE + 5));
    }

    @Test
    void mappingsAreWholeAlignedAndNeedAccess() {
        assertFails(Result.INVALID_VALUE, () -> driver.memCreate(4096, 0));
        assertFails(Result.OUT_OF_MEMORY, () -> driver.memCreate(TEBIBYTE, 0));
        long memory = driver.memCreate(2 * PAGE, 0);
        assertFails(Result.INVALID_VALUE, () -> driver.memMap(ARENA - PAGE, 2 * PAGE, memory));
        driver.memMap(ARENA, 2 * PAGE, memory);
        assertFails(Result.INVALID_VALUE, () -> driver.memMap(ARENA + PAGE, 2 * PAGE, memory));
        driver.memRelease(memory);
        assertEquals(CUDA_ERROR_INVALID_VALUE, cuMemsetD8(pointer(ARENA), (byte) 0, 1));
        assertFails(Result.INVALID_VALUE, () -> driver.memSetAccess(ARENA, 3 * PAGE, 0));
        assertFails(Result.INVALID_VALUE, () -> driver.memUnmap(ARENA, PAGE));
        assertFails(Result.INVALID_VALUE, () -> driver.memAddressFree(ARENA, TEBIBYTE));
    }

    @Test
    void mappedMemoryOutlivesContextsAndIsFreedByTheUnmap() {
        long free = driver.memGetFree();
        try (Gpu other = new Gpu()) {
            other.allocate(PAGE);
            mapWithAccess(ARENA, PAGE);
            ok(cuMemsetD32(pointer(ARENA), 5, 1));
        }
        assertEquals(5, gpu.download(pointer(ARENA), 1)[0]);
        assertEquals(free - PAGE, driver.memGetFree());
        driver.memUnmap(ARENA, PAGE);
        assertEquals(free, driver.memGetFree());
    }

    @Test
    void unmappingDoesNotWaitForPendingWork() {
        mapWithAccess(ARENA, PAGE);
        ok(cuMemsetD32(pointer(ARENA), 5, 1));
        driver.memUnmap(ARENA, PAGE);
        assertFails(Result.ILLEGAL_ADDRESS, driver::ctxSynchronize);
    }

    @Test
    void aKernelCannotUseMemoryThatOnlyAnotherDeviceMayAccess() {
        mapWithAccess(ARENA, PAGE);
        long second = driver.ctxCreate(0, 1);
        ok(gpu.launch(gpu.tool("increment"), 1, null, Pointer.to(pointer(ARENA))));
        assertFails(Result.ILLEGAL_ADDRESS, driver::ctxSynchronize);
        driver.ctxDestroy(second);
    }

    @Test
    void manyThreadsCopyAtOnceEachWithItsOwnContextStack() throws Exception {
        mapWithAccess(ARENA, PAGE);
        long context = driver.ctxGetCurrent();
        ExecutorService threads = Executors.newFixedThreadPool(8);
        List<Future<?>> results = new ArrayList<>();
        for (int i = 0; i < 64; i++) {
            long address = ARENA + 8L * i;
            results.add(threads.submit(() -> roundTrip(context, address)));
        }
        threads.shutdown();
        for (Future<?> result : results) {
            result.get();
        }
    }

    private void roundTrip(long context, long address) {
        assertEquals(0, driver.ctxGetCurrent());
        driver.ctxPushCurrent(context);
        ByteBuffer host = ByteBuffer.allocateDirect(16).putLong(0, address);
        driver.memHostRegister(host);
        long stream = driver.streamCreateWithPriority(1, 0);
        driver.memcpyHtoDAsync(address, host, 0, 8, stream);
        driver.memcpyDtoHAsync(host, 8, address, 8, stream);
        driver.streamSynchronize(stream);
        assertEquals(address, host.getLong(8));
        driver.streamDestroy(stream);
        driver.memHostUnregister(host);
        assertEquals(context, driver.ctxPopCurrent());
    }

    private void mapWithAccess(long address, long bytes) {
        long memory = driver.memCreate(bytes, 0);
        driver.memMap(address, bytes, memory);
        driver.memRelease(memory);
        driver.memSetAccess(address, bytes, 0);
    }
}
