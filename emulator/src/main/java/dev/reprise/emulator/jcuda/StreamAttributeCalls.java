package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;

import dev.reprise.emulator.base.Lacking;
import dev.reprise.emulator.base.Result;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.NativePointerObject;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamAttrValue;
import jcuda.runtime.cudaStreamAttrValue;
import jcuda.runtime.cudaStream_t;

/** A stream's synchronisation policy, which is only kept. */
public final class StreamAttributeCalls {
    private static final int POLICY = 3;
    private static final int AUTOMATIC = 1;
    private static final int BLOCKING = 4;

    /** By stream, or by context for its default stream. Handles are never reused. */
    private static final Map<Long, Integer> POLICIES = new ConcurrentHashMap<>();

    private StreamAttributeCalls() {}

    public static void cuStreamSetAttribute(CUstream stream, int attribute, CUstreamAttrValue value) {
        set(key(stream, attribute), value.syncPolicy);
    }

    public static void cudaStreamSetAttribute(cudaStream_t stream, int attribute, cudaStreamAttrValue value) {
        set(key(stream, attribute), value.syncPolicy);
    }

    public static void cuStreamGetAttribute(CUstream stream, int attribute, CUstreamAttrValue value) {
        value.syncPolicy = get(stream, attribute);
    }

    public static void cudaStreamGetAttribute(cudaStream_t stream, int attribute, cudaStreamAttrValue value) {
        value.syncPolicy = get(stream, attribute);
    }

    public static void cuStreamCopyAttributes(CUstream to, CUstream from) {
        copy(to, from);
    }

    public static void cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
        copy(to, from);
    }

    private static void copy(NativePointerObject to, NativePointerObject from) {
        set(key(to, POLICY), get(from, POLICY));
        machine().streams.copyPriority(handle(to), handle(from));
    }

    private static int get(NativePointerObject stream, int attribute) {
        return POLICIES.getOrDefault(key(stream, attribute), AUTOMATIC);
    }

    private static void set(long key, int policy) {
        Result.INVALID_VALUE.unless(policy >= AUTOMATIC && policy <= BLOCKING, "no such policy");
        POLICIES.put(key, policy);
    }

    private static long key(NativePointerObject stream, int attribute) {
        if (attribute != POLICY) {
            throw Lacking.feature("the stream attribute " + attribute);
        }
        long context = machine().streams.context(handle(stream));
        return handle(stream) <= 1 ? context : handle(stream);
    }
}
