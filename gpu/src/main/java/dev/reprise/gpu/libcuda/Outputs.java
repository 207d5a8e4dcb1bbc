package dev.reprise.gpu.libcuda;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Native memory for the results of the calls that are made for every node, as JNA takes longer to pass an array than
 * the driver to answer. Guarded by the monitor of {@link #RESULT}.
 */
final class Outputs {
    private static final int BYTES = 128;

    static final long ADDRESS = Native.malloc(BYTES);
    static final ByteBuffer RESULT =
            new Pointer(ADDRESS).getByteBuffer(0, BYTES).order(ByteOrder.nativeOrder());

    private Outputs() {}
}
