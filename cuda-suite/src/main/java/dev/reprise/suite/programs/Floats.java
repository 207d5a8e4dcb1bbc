package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.ok;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import java.util.Arrays;
import jcuda.Pointer;

/** Small whole numbers in device memory, of which every library gives exact results. */
final class Floats {
    private Floats() {}

    static Pointer floats(float... values) {
        Pointer memory = new Pointer();
        ok(cudaMalloc(memory, (long) values.length * Float.BYTES));
        ok(cudaMemcpy(memory, Pointer.to(values), (long) values.length * Float.BYTES, cudaMemcpyHostToDevice));
        return memory;
    }

    /** Once all work is done. */
    static String read(Pointer memory, int count) {
        float[] values = new float[count];
        ok(cudaDeviceSynchronize());
        ok(cudaMemcpy(Pointer.to(values), memory, (long) count * Float.BYTES, cudaMemcpyDeviceToHost));
        return Arrays.toString(values);
    }
}
