package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuMemAllocPitch;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemsetD2D32;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMalloc3D;
import static jcuda.runtime.JCuda.cudaMallocPitch;
import static jcuda.runtime.JCuda.cudaMemcpy2D;
import static jcuda.runtime.JCuda.cudaMemset2D;

import dev.reprise.suite.Steps;
import java.util.Arrays;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpyKind;
import jcuda.runtime.cudaPitchedPtr;

/** Pitched and 3D allocations of both APIs. */
public final class PitchedMemory {
    private static final int WIDTH = 50;
    private static final int ROW_BYTES = WIDTH * 4;
    private static final int HEIGHT = 6;
    private static final int DEPTH = 3;

    private PitchedMemory() {}

    public static void main(String[] args) throws Exception {
        cudaPitchedPtr volume = new cudaPitchedPtr();
        ok(cudaMalloc3D(volume, new cudaExtent(ROW_BYTES, HEIGHT, DEPTH)));
        ok(cudaMemset2D(volume.ptr, volume.pitch, 1, ROW_BYTES, HEIGHT * DEPTH));
        // JCuda reads and writes three elements.
        long[] pitch = new long[3];
        Pointer image = new Pointer();
        ok(cudaMallocPitch(image, pitch, ROW_BYTES, HEIGHT));
        ok(cudaMemset2D(image, pitch[0], 2, ROW_BYTES, HEIGHT));
        long[] driverPitch = new long[1];
        CUdeviceptr wide = new CUdeviceptr();
        ok(cuMemAllocPitch(wide, driverPitch, 3 * ROW_BYTES, HEIGHT, 16));
        ok(cuMemsetD2D32(wide, driverPitch[0], 3, WIDTH, HEIGHT));
        CUfunction stir = Cuda.stir();
        launch(stir, WIDTH, null, volume.ptr.withByteOffset(volume.pitch * (HEIGHT * DEPTH - 1)), 1);
        launch(stir, WIDTH, null, image.withByteOffset(pitch[0]), 2);
        launch(stir, WIDTH, null, wide.withByteOffset(driverPitch[0] * (HEIGHT - 1)), 3);
        Steps.cut();

        show("volume " + volume.xsize + " by " + volume.ysize, rows(volume.ptr, volume.pitch, HEIGHT * DEPTH));
        show("image", rows(image, pitch[0], HEIGHT));
        show("wide", rows(wide, driverPitch[0], HEIGHT));
        show("freed", List.of(cudaFree(volume.ptr), cudaFree(image), cuMemFree(wide)));
    }

    private static String rows(Pointer memory, long pitch, int height) {
        int[] values = new int[WIDTH * height];
        int kind = cudaMemcpyKind.cudaMemcpyDeviceToHost;
        ok(cudaMemcpy2D(Pointer.to(values), ROW_BYTES, memory, pitch, ROW_BYTES, height, kind));
        return "pitch " + pitch + ", " + Integer.toHexString(Arrays.hashCode(values));
    }
}
