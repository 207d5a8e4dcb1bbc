package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.emulator.base.Result;
import java.util.concurrent.atomic.AtomicBoolean;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUhostFn;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamCallback;
import jcuda.runtime.cudaHostFn;
import jcuda.runtime.cudaStreamCallback;
import jcuda.runtime.cudaStream_t;
import org.jspecify.annotations.Nullable;

/** Streams and events. */
public final class StreamCalls {
    private StreamCalls() {}

    public static void cuStreamCreate(CUstream stream, int flags) {
        cuStreamCreateWithPriority(stream, flags, 0);
    }

    public static void cuStreamCreateWithPriority(CUstream stream, int flags, int priority) {
        setHandle(stream, machine().streams.create(flags, priority));
    }

    public static void cuStreamDestroy(@Nullable CUstream stream) {
        machine().streams.destroy(handle(stream));
    }

    public static void cuStreamSynchronize(@Nullable CUstream stream) {
        machine().streams.synchronize(handle(stream));
    }

    public static void cuStreamQuery(@Nullable CUstream stream) {
        machine().streams.query(handle(stream));
    }

    public static void cuStreamGetFlags(@Nullable CUstream stream, int[] flags) {
        flags[0] = machine().streams.flags(handle(stream));
    }

    public static void cuStreamGetPriority(@Nullable CUstream stream, int[] priority) {
        priority[0] = machine().streams.priority(handle(stream));
    }

    public static void cuStreamGetCtx(@Nullable CUstream stream, CUcontext context) {
        setHandle(context, machine().streams.context(handle(stream)));
    }

    public static void cuStreamWaitEvent(@Nullable CUstream stream, CUevent event, int flags) {
        machine().events.makeStreamWait(handle(stream), handle(event), flags);
    }

    public static void cuStreamAddCallback(
            @Nullable CUstream stream, CUstreamCallback callback, @Nullable Object data, int flags) {
        Result.INVALID_VALUE.unless(flags == 0, "the flags must be 0");
        machine().streams.callBack(handle(stream), () -> callback.call(stream, Result.SUCCESS.code, data));
    }

    public static void cuLaunchHostFunc(CUstream stream, CUhostFn function, @Nullable Object data) {
        hostFunction(handle(stream), () -> function.call(data));
    }

    public static void cudaStreamAddCallback(
            @Nullable cudaStream_t stream, cudaStreamCallback callback, @Nullable Object data, int flags) {
        Result.INVALID_VALUE.unless(flags == 0, "the flags must be 0");
        machine().streams.callBack(handle(stream), () -> callback.call(stream, Result.SUCCESS.code, data));
    }

    public static void cudaLaunchHostFunc(@Nullable cudaStream_t stream, cudaHostFn function, @Nullable Object data) {
        hostFunction(handle(stream), () -> function.call(data));
    }

    public static void cuStreamWaitValue32(@Nullable CUstream stream, CUdeviceptr address, int value, int flags) {
        machine().streams.waitForValue(handle(stream), Pointers.address(address), Integer.BYTES, value, flags);
    }

    public static void cuStreamWaitValue64(@Nullable CUstream stream, CUdeviceptr address, long value, int flags) {
        machine().streams.waitForValue(handle(stream), Pointers.address(address), Long.BYTES, value, flags);
    }

    public static void cuStreamWriteValue32(@Nullable CUstream stream, CUdeviceptr address, int value, int flags) {
        machine().streams.writeValue(handle(stream), Pointers.address(address), Integer.BYTES, value);
    }

    public static void cuStreamWriteValue64(@Nullable CUstream stream, CUdeviceptr address, long value, int flags) {
        machine().streams.writeValue(handle(stream), Pointers.address(address), Long.BYTES, value);
    }

    public static void cuEventCreate(CUevent event, int flags) {
        setHandle(event, machine().events.create(flags));
    }

    public static void cuEventDestroy(CUevent event) {
        machine().events.destroy(handle(event));
    }

    public static void cuEventRecord(CUevent event, @Nullable CUstream stream) {
        machine().events.record(handle(event), handle(stream));
    }

    public static void cuEventRecordWithFlags(CUevent event, @Nullable CUstream stream, int flags) {
        machine().events.record(handle(event), handle(stream), flags);
    }

    public static void cuEventQuery(CUevent event) {
        machine().events.query(handle(event));
    }

    public static void cuEventSynchronize(CUevent event) {
        machine().events.synchronize(handle(event));
    }

    public static void cuEventElapsedTime(float[] millis, CUevent start, CUevent end) {
        millis[0] = machine().events.elapsedMillis(handle(start), handle(end));
    }

    /** JCuda frees its record of a function at the first call, so a graph must not make a second. */
    private static void hostFunction(long stream, Runnable function) {
        AtomicBoolean hasRun = new AtomicBoolean();
        machine().streams.launchHost(stream, 0, () -> {
            if (hasRun.getAndSet(true)) {
                throw new IllegalStateException("JCuda has freed this host node's function. On a GPU this may crash.");
            }
            function.run();
        });
    }
}
