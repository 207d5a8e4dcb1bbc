package dev.reprise.gpu.libcuda;

import com.sun.jna.Callback;
import com.sun.jna.CallbackReference;
import com.sun.jna.Pointer;
import java.util.function.LongConsumer;

/** The one native function of all host nodes. A node's data is the id of what it runs. */
public final class HostEntry implements Callback {
    /** JNA frees the native function with this. */
    private static final HostEntry KEPT = new HostEntry();

    static final long ADDRESS = Pointer.nativeValue(CallbackReference.getFunctionPointer(KEPT));

    @SuppressWarnings("NullAway.Init") // Set before there is an id.
    static volatile LongConsumer runner;

    private HostEntry() {}

    /** A {@code CUDA_HOST_NODE_PARAMS}. */
    static long[] params(long id) {
        return new long[] {ADDRESS, id};
    }

    /** For JNA. */
    public void callback(long id) {
        runner.accept(id);
    }
}
