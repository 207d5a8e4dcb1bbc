package dev.reprise.gpu.forked;

import static jcuda.driver.JCudaDriver.*;

import jcuda.driver.*;

/** 12 MiB on a second device. */
public final class TwoDevices extends Scenario {
    final CUdeviceptr memory = new CUdeviceptr();

    @Override
    void before() {
        cuCtxCreate(new CUcontext(), 0, device());
        CUdevice second = new CUdevice();
        cuDeviceGet(second, 1);
        cuCtxCreate(new CUcontext(), 0, second);
        cuMemAlloc(memory, 12 << 20);
        cuMemsetD32(memory, 42, 1);
    }

    @Override
    void after() {
        CUdevice device = new CUdevice();
        cuCtxGetDevice(device);
        show("first device", device.equals(device()));
        show("value", read(memory));
    }
}
