package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.emulator.base.Result;
import jcuda.driver.CUcontext;
import jcuda.driver.CUevent;
import jcuda.driver.CUhostFn;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamCallback;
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
        machine().events.makeStreamWait(handle(stream), handle(event));
    }

    public static void cuStreamAddCallback(
            @Nullable CUstream stream, CUstreamCallback callback, @Nullable Object data, int flags) {
        Result.INVALID_VALUE.unless(flags == 0, "the flags must be 0");
        machine().streams.callBack(handle(stream), () -> callback.call(stream, Result.SUCCESS.code, data));
    }

    public static void cuLaunchHostFunc(CUstream stream, CUhostFn function, @Nullable Object data) {
        machine().streams.callBack(handle(stream), () -> function.call(data));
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
        Result.INVALID_VALUE.unless(flags == 0, "flags are only for a stream that is being captured");
        cuEventRecord(event, stream);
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
}
