package dev.reprise.gpu;

import dev.reprise.gpu.jcuda.Call;

/** Follows the runtime API's choice of a device, and its last error. */
final class RuntimeCalls {
    private RuntimeCalls() {}

    static void selectDevice(CudaState state, Call call) {
        if (!call.proceed()) {
            return;
        }
        if (call.argument(0) instanceof int[] devices) {
            state.runtime.chose(call, call.name(), devices.clone(), call.argument(1));
        } else {
            state.runtime.chose(call, call.name(), call.argument(0));
        }
    }

    static void lastError(CudaState state, Call call) {
        int earlier = state.runtime.takeError(call.name().equals("cudaGetLastError"));
        if (call.proceed()) {
            call.report(earlier);
        }
    }
}
