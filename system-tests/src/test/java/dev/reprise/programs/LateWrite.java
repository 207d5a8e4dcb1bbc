package dev.reprise.programs;

import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaHostRegister;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.JCuda.cudaMemsetAsync;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;

import java.nio.ByteBuffer;
import jcuda.Pointer;
import jcuda.runtime.JCuda;

/** Is held while a copy to a buffer waits behind much other work. That is registered, or with an argument pinned. */
public final class LateWrite {
    private static final int BYTES = 16 << 20;

    private LateWrite() {}

    public static void main(String[] args) {
        JCuda.setExceptionsEnabled(true);
        ByteBuffer buffer;
        if (args.length > 0) {
            Pointer pinned = new Pointer();
            cudaMallocHost(pinned, Long.BYTES);
            buffer = pinned.getByteBuffer();
        } else {
            buffer = ByteBuffer.allocateDirect(Long.BYTES);
            cudaHostRegister(Pointer.to(buffer), Long.BYTES, 0);
        }
        Pointer memory = new Pointer();
        cudaMalloc(memory, BYTES);
        for (int value = 0; value < 250; value++) {
            cudaMemsetAsync(memory, value, BYTES, null);
        }
        cudaMemcpyAsync(Pointer.to(buffer), memory, buffer.capacity(), cudaMemcpyDeviceToHost, null);
        Steps.print("queued");
        cudaDeviceSynchronize();
        System.out.println(buffer.getLong(0));
    }
}
