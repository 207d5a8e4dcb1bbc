package dev.reprise.gpu.libcuda;

import static dev.reprise.gpu.libcuda.NativeDriver.check;
import static dev.reprise.gpu.libcuda.Outputs.ADDRESS;
import static dev.reprise.gpu.libcuda.Outputs.RESULT;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import dev.reprise.cuda.DriverException;
import dev.reprise.cuda.NodeParams;
import java.util.ArrayList;
import java.util.List;

/** Reads and adds kernel nodes, for a caller that holds the monitor of {@link Outputs#RESULT}. A {@code CUDA_KERNEL_NODE_PARAMS} is a function, seven ints and two pointers. */
final class KernelNodes {
    private static final int PARAMETERS = 5;
    private static final int EXTRA = 6;
    private static final long EXTRA_BUFFER = 1;
    private static final long EXTRA_SIZE = 2;
    private static final int INVALID_VALUE = 1;
    private static final int NOT_SUPPORTED = 801;
    private static final int VALUE_WORDS = 8;

    /** Cooperative, and priority. The access policy window is a hint that JCuda does not pass on. */
    private static final int[] ATTRIBUTES = {2, 8};

    private static boolean isBound;

    private record Parameter(int offset, int bytes) {}

    private KernelNodes() {}

    static NodeParams read(long node) {
        check("cuGraphKernelNodeGetParams", LibGraphs.cuGraphKernelNodeGetParams(node, ADDRESS));
        long[] words = new long[NodeParams.KERNEL_WORDS];
        words[0] = RESULT.getLong(0);
        for (int i = 0; i < NodeParams.ATTRIBUTES - 1; i++) {
            words[1 + i] = RESULT.getInt(Long.BYTES + i * Integer.BYTES);
        }
        byte[] arguments =
                arguments(words[0], RESULT.getLong(PARAMETERS * Long.BYTES), RESULT.getLong(EXTRA * Long.BYTES));
        for (int i = 0; i < ATTRIBUTES.length; i++) {
            check(
                    "cuGraphKernelNodeGetAttribute",
                    LibGraphs.cuGraphKernelNodeGetAttribute(node, ATTRIBUTES[i], ADDRESS));
            words[NodeParams.ATTRIBUTES + i] = RESULT.getInt(0);
        }
        return new NodeParams(NodeParams.KERNEL, words, arguments);
    }

    static long add(long graph, NodeParams params) {
        long[] words = params.words();
        long[] struct = new long[EXTRA + 1];
        struct[0] = words[0];
        for (int i = 0; i < NodeParams.ATTRIBUTES - 1; i++) {
            struct[1 + i / 2] |= words[1 + i] << (i % 2 * Integer.SIZE);
        }
        List<Parameter> parameters = parameters(words[0]);
        byte[] arguments = params.arguments();
        long table = (parameters.size() + 1L) * Long.BYTES;
        long[] node = new long[1];
        struct[PARAMETERS] = Native.malloc(table + arguments.length);
        try {
            Pointer memory = new Pointer(struct[PARAMETERS]);
            memory.write(table, arguments, 0, arguments.length);
            for (int i = 0; i < parameters.size(); i++) {
                memory.setLong((long) i * Long.BYTES, struct[PARAMETERS] + table + parameters.get(i).offset);
            }
            check("cuGraphAddKernelNode", LibGraphs.cuGraphAddKernelNode(node, graph, 0, 0, struct));
        } finally {
            Native.free(struct[PARAMETERS]);
        }
        for (int i = 0; i < ATTRIBUTES.length; i++) {
            long[] value = new long[VALUE_WORDS];
            value[0] = words[NodeParams.ATTRIBUTES + i];
            if (value[0] != 0) {
                check(
                        "cuGraphKernelNodeSetAttribute",
                        LibGraphs.cuGraphKernelNodeSetAttribute(node[0], ATTRIBUTES[i], value));
            }
        }
        return node[0];
    }

    /** A node holds them as they were given: one by one, or in the buffer that its extra options name. */
    private static byte[] arguments(long function, long each, long extra) {
        List<Parameter> parameters = parameters(function);
        if (parameters.isEmpty()) {
            return new byte[0];
        }
        Parameter last = parameters.get(parameters.size() - 1);
        byte[] arguments = new byte[last.offset + last.bytes];
        if (each != 0) {
            Pointer table = new Pointer(each);
            for (int i = 0; i < parameters.size(); i++) {
                Parameter parameter = parameters.get(i);
                table.getPointer((long) i * Long.BYTES).read(0, arguments, parameter.offset, parameter.bytes);
            }
        } else {
            long given = option(extra, EXTRA_SIZE).getLong(0);
            option(extra, EXTRA_BUFFER).read(0, arguments, 0, (int) Math.min(given, arguments.length));
        }
        return arguments;
    }

    private static Pointer option(long extra, long key) {
        for (long at = extra; at != 0 && new Pointer(at).getLong(0) != 0; at += 2L * Long.BYTES) {
            if (new Pointer(at).getLong(0) == key) {
                return new Pointer(at).getPointer(Long.BYTES);
            }
        }
        throw new DriverException(INVALID_VALUE, "a kernel node has no arguments");
    }

    private static List<Parameter> parameters(long function) {
        bind();
        List<Parameter> parameters = new ArrayList<>();
        while (true) {
            int result =
                    LibGraphs.Parameters.cuFuncGetParamInfo(function, parameters.size(), ADDRESS, ADDRESS + Long.BYTES);
            if (result == INVALID_VALUE) {
                return parameters;
            }
            check("cuFuncGetParamInfo", result);
            parameters.add(new Parameter((int) RESULT.getLong(0), (int) RESULT.getLong(Long.BYTES)));
        }
    }

    private static void bind() {
        if (!isBound) {
            try {
                NativeDriver.bind(LibGraphs.Parameters.class);
            } catch (UnsatisfiedLinkError e) {
                throw new DriverException(NOT_SUPPORTED, "kernel nodes need a driver for CUDA 12.4 or later");
            }
            isBound = true;
        }
    }
}
