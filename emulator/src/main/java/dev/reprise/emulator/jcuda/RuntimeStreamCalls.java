package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaStream_t;
import org.jspecify.annotations.Nullable;

/** The runtime API's streams and events, which are the driver's. */
public final class RuntimeStreamCalls {
    private RuntimeStreamCalls() {}

    public static void cudaStreamCreate(cudaStream_t stream) {
        cudaStreamCreateWithPriority(stream, 0, 0);
    }

    public static void cudaStreamCreateWithFlags(cudaStream_t stream, int flags) {
        cudaStreamCreateWithPriority(stream, flags, 0);
    }

    public static void cudaStreamCreateWithPriority(cudaStream_t stream, int flags, int priority) {
        setHandle(stream, machine().streams.create(flags, priority));
    }

    public static void cudaStreamDestroy(@Nullable cudaStream_t stream) {
        machine().streams.destroy(handle(stream));
    }

    public static void cudaStreamSynchronize(@Nullable cudaStream_t stream) {
        machine().streams.synchronize(handle(stream));
    }

    public static void cudaStreamQuery(@Nullable cudaStream_t stream) {
        machine().streams.query(handle(stream));
    }

    public static void cudaStreamGetFlags(@Nullable cudaStream_t stream, int[] flags) {
        flags[0] = machine().streams.flags(handle(stream));
    }

    public static void cudaStreamGetPriority(@Nullable cudaStream_t stream, int[] priority) {
        priority[0] = machine().streams.priority(handle(stream));
    }

    public static void cudaStreamWaitEvent(@Nullable cudaStream_t stream, cudaEvent_t event, int flags) {
        machine().events.makeStreamWait(handle(stream), handle(event));
    }

    public static void cudaEventCreate(cudaEvent_t event) {
        cudaEventCreateWithFlags(event, 0);
    }

    public static void cudaEventCreateWithFlags(cudaEvent_t event, int flags) {
        setHandle(event, machine().events.create(flags));
    }

    public static void cudaEventDestroy(cudaEvent_t event) {
        machine().events.destroy(handle(event));
    }

    public static void cudaEventRecord(cudaEvent_t event, @Nullable cudaStream_t stream) {
        machine().events.record(handle(event), handle(stream));
    }

    public static void cudaEventQuery(cudaEvent_t event) {
        machine().events.query(handle(event));
    }

    public static void cudaEventSynchronize(cudaEvent_t event) {
        machine().events.synchronize(handle(event));
    }

    public static void cudaEventElapsedTime(float[] millis, cudaEvent_t start, cudaEvent_t end) {
        millis[0] = machine().events.elapsedMillis(handle(start), handle(end));
    }
}
