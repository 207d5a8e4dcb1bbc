package dev.reprise.bench.programs;

import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemsetD8;

import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;

/** Holds a number of device allocations of one size, and keeps printing the last one's last byte. */
public final class Allocated {
    private Allocated() {}

    public static void main(String[] args) throws InterruptedException {
        Contexts.create();
        CUdeviceptr[] held = new CUdeviceptr[Integer.parseInt(args[0])];
        long bytes = Long.parseLong(args[1]);
        for (int i = 0; i < held.length; i++) {
            held[i] = new CUdeviceptr();
            cuMemAlloc(held[i], bytes);
            cuMemsetD8(held[i], (byte) 7, bytes);
        }
        cuCtxSynchronize();
        byte[] last = new byte[1];
        while (true) {
            cuMemcpyDtoH(Pointer.to(last), held[held.length - 1].withByteOffset(bytes - 1), 1);
            System.out.println(last[0]);
            Thread.sleep(2);
        }
    }
}
