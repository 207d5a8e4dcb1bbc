package dev.reprise.programs;

import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemset;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import java.util.Arrays;
import java.util.Random;
import jcuda.Pointer;
import jcuda.runtime.JCuda;

/** Changes a little of a large array and of device memory in each step. A third of the device's is constant. */
public final class Patching {
    private static final int WORDS = 2 << 20;
    private static final long BYTES = (long) WORDS * Long.BYTES;

    private Patching() {}

    public static void main(String[] args) {
        JCuda.setExceptionsEnabled(true);
        Random random = new Random(1);
        Pointer device = new Pointer();
        cudaMalloc(device, 3 * BYTES);
        long[] array = new long[WORDS];
        Arrays.fill(array, Double.doubleToLongBits(1.1));
        for (int part = 0; part < 3; part++) {
            cudaMemcpy(device.withByteOffset(part * BYTES), Pointer.to(array), BYTES, cudaMemcpyHostToDevice);
            Arrays.setAll(array, i -> random.nextLong());
        }
        for (int step = 0; step < 5; step++) {
            array[random.nextInt(WORDS)]++;
            cudaMemset(device.withByteOffset(random.nextLong(3 * BYTES - 100)), step, 100);
            // What comes and goes beside the rest must not make that look changed.
            cudaMalloc(new Pointer(), 1000);
            Steps.print(Arrays.hashCode(array));
        }
        for (int part = 0; part < 3; part++) {
            cudaMemcpy(Pointer.to(array), device.withByteOffset(part * BYTES), BYTES, cudaMemcpyDeviceToHost);
            Steps.print(Arrays.hashCode(array));
        }
    }
}
