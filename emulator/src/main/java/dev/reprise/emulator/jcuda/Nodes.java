package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.cuda.NodeParams;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Events;
import java.util.Arrays;
import java.util.function.LongConsumer;
import jcuda.driver.CUDA_HOST_NODE_PARAMS;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUDA_MEMSET_NODE_PARAMS;
import jcuda.driver.CUevent;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUstream;
import org.jspecify.annotations.Nullable;

/** Turns the parameters of a graph's node into the call that does the same in a stream. */
final class Nodes {
    private Nodes() {}

    static LongConsumer kernel(CUDA_KERNEL_NODE_PARAMS p) {
        return stream -> LaunchCalls.cuLaunchKernel(
                p.func,
                p.gridDimX,
                p.gridDimY,
                p.gridDimZ,
                p.blockDimX,
                p.blockDimY,
                p.blockDimZ,
                p.sharedMemBytes,
                stream(stream),
                p.kernelParams,
                p.extra);
    }

    static LongConsumer memcpy(CUDA_MEMCPY3D p) {
        Result.INVALID_VALUE.unless(p.WidthInBytes > 0 && p.Height > 0 && p.Depth > 0, "the copy is empty");
        return stream -> ArrayCopyCalls.copy(p, stream);
    }

    /** JCuda ignores the pointer's byte offset. */
    static LongConsumer memset(CUDA_MEMSET_NODE_PARAMS p) {
        Result.INVALID_VALUE.unless(
                (p.elementSize == 1 || p.elementSize == 2 || p.elementSize == 4) && p.width > 0 && p.height > 0,
                "no such element size, or the memset is empty");
        return stream ->
                machine().copies.set(handle(p.dst), p.pitch, p.value, p.elementSize, p.width, p.height, stream);
    }

    static LongConsumer host(CUDA_HOST_NODE_PARAMS p) {
        return stream -> StreamCalls.cuLaunchHostFunc(stream(stream), p.fn != null ? p.fn : data -> {}, p.userData);
    }

    static LongConsumer record(CUevent event) {
        return stream -> machine().events.record(handle(event), stream, Events.EXTERNAL);
    }

    static LongConsumer await(CUevent event) {
        return stream -> machine().events.makeStreamWait(stream, handle(event), Events.EXTERNAL);
    }

    static long[] words(CUgraphNode node, int type) {
        NodeParams params = machine().graphs.params(handle(node));
        Result.INVALID_VALUE.unless(params.type() == type, "the node is of another type");
        return params.words();
    }

    static long[] handles(CUgraphNode @Nullable [] nodes, long count) {
        Result.INVALID_VALUE.unless(count <= (nodes == null ? 0 : nodes.length), "the array has fewer nodes");
        return nodes == null
                ? new long[0]
                : Arrays.stream(nodes, 0, (int) count)
                        .mapToLong(Pointers::handle)
                        .toArray();
    }

    /** Answers a query with every {@code stride}th of the nodes that were found, from {@code first} on. */
    static void list(long[] found, int first, int stride, CUgraphNode @Nullable [] into, long[] count) {
        count[0] = found.length / stride;
        if (into != null) {
            Arrays.fill(into, null);
            count[0] = Math.min(count[0], into.length);
            for (int i = 0; i < count[0]; i++) {
                into[i] = new CUgraphNode();
                setHandle(into[i], found[first + i * stride]);
            }
        }
    }

    private static CUstream stream(long handle) {
        CUstream stream = new CUstream();
        setHandle(stream, handle);
        return stream;
    }
}
