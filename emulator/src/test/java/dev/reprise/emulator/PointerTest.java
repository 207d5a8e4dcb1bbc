package dev.reprise.emulator;

import static dev.reprise.emulator.Gpu.ok;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_VALUE;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import org.junit.jupiter.api.Test;

class PointerTest extends OnGpu {
    @Test
    void byteOffsetsApplyToArraysBuffersAndDeviceMemory() {
        CUdeviceptr memory = gpu.allocate(16);
        IntBuffer direct = ByteBuffer.allocateDirect(16)
                .order(ByteOrder.nativeOrder())
                .asIntBuffer()
                .put(new int[] {5, 6, 7, 8});
        ok(cuMemcpyHtoD(memory, Pointer.to(new int[] {1, 2, 3}).withByteOffset(4), 8));
        ok(cuMemcpyHtoD(memory.withByteOffset(8), Pointer.toBuffer(direct.position(3)), 4));
        assertArrayEquals(new int[] {2, 3, 8, 0xdbdbdbdb}, gpu.download(memory, 4));
    }

    @Test
    void aPointerToPointersIsWrittenBack() {
        CUdeviceptr table = gpu.allocate(8);
        CUdeviceptr copy = new CUdeviceptr();
        ok(cuMemcpyHtoD(table, Pointer.to(gpu.upload(1, 2).withByteOffset(4)), 8));
        ok(cuMemcpyDtoH(Pointer.to(copy), table, 8));
        assertEquals(2, gpu.download(copy, 1)[0]);
    }

    @Test
    void aCopyNeverRunsPastAJavaArray() {
        CUdeviceptr memory = gpu.allocate(64);
        assertEquals(CUDA_ERROR_INVALID_VALUE, cuMemcpyDtoH(Pointer.to(new short[3]), memory, 8));
        assertEquals(
                CUDA_ERROR_INVALID_VALUE, cuMemcpyDtoH(Pointer.to(new long[3]).withByteOffset(-8), memory, 8));
        assertEquals(CUDA_ERROR_INVALID_VALUE, cuMemcpyDtoH(new Pointer(), memory, 8));
    }

    @Test
    void aRequiredArgumentMayNotBeNull() {
        assertEquals(
                "Parameter 1 is null for cuMemFree",
                assertThrows(NullPointerException.class, () -> cuMemFree(null)).getMessage());
    }
}
