package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuMemHostGetDevicePointer;
import static jcuda.driver.JCudaDriver.cuMemHostRegister;
import static jcuda.runtime.JCuda.cudaHostRegister;
import static jcuda.runtime.JCuda.cudaHostUnregister;

import dev.reprise.suite.Steps;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.JCudaDriver;

/** A direct buffer keeps its address while it is registered, and is an ordinary one afterwards. */
public final class RegisteredMemory {
    private static final int COUNT = 16;

    private RegisteredMemory() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        CUfunction stir = Cuda.stir();
        ByteBuffer large = ByteBuffer.allocateDirect(3 << 20).put(5, (byte) 5);
        // The small ones are likely to share a page.
        List<ByteBuffer> buffers = List.of(
                ByteBuffer.allocateDirect(COUNT * 4),
                ByteBuffer.allocateDirect(COUNT * 4),
                large.slice(1 << 20, 1 << 20));
        List<CUdeviceptr> onDevice = new ArrayList<>();
        for (ByteBuffer buffer : buffers) {
            ok(cuMemHostRegister(Pointer.to(buffer), buffer.capacity(), JCudaDriver.CU_MEMHOSTREGISTER_DEVICEMAP));
            CUdeviceptr pointer = new CUdeviceptr();
            ok(cuMemHostGetDevicePointer(pointer, Pointer.to(buffer), 0));
            onDevice.add(pointer);
        }
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < onDevice.size(); i++) {
                launch(stir, COUNT, null, onDevice.get(i), round * 10 + i);
            }
            Steps.cut();
        }
        ok(cuCtxSynchronize());
        show("written by kernels", buffers.hashCode() + " " + large.hashCode());
        for (ByteBuffer buffer : buffers) {
            ok(cudaHostUnregister(Pointer.to(buffer)));
        }

        ok(cudaHostRegister(onDevice.get(2), 4096, 0));
        Steps.refused("Pointer.to(buffer)");
        ok(cudaHostUnregister(onDevice.get(2)));
        Steps.cut();

        ok(cudaHostRegister(Pointer.to(large), large.capacity(), 0));
        show("unregistered", buffers.hashCode() + " " + large.hashCode());
    }
}
