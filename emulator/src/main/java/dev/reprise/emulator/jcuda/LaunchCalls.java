package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.host;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Hardware;
import dev.reprise.emulator.device.Place;
import dev.reprise.emulator.kernel.Dim3;
import dev.reprise.emulator.kernel.Warp;
import java.util.Arrays;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUfunction_attribute;
import jcuda.driver.CUmodule;
import jcuda.driver.CUoccupancyB2DSize;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Functions, occupancy and launches. */
public final class LaunchCalls {
    private LaunchCalls() {}

    public static void cuFuncGetAttribute(int[] value, int attribute, CUfunction function) {
        value[0] = machine().functions.attribute(handle(function), attribute);
    }

    public static void cuFuncSetAttribute(CUfunction function, int attribute, int value) {
        machine().functions.setAttribute(handle(function), attribute, value);
    }

    public static void cuFuncSetCacheConfig(CUfunction function, int config) {
        machine().functions.setCacheConfig(handle(function), config);
    }

    public static void cuFuncGetModule(CUmodule module, CUfunction function) {
        setHandle(module, machine().functions.module(handle(function)));
    }

    public static void cuOccupancyMaxActiveBlocksPerMultiprocessor(
            int[] blocks, CUfunction function, int threads, long sharedBytes) {
        blocks[0] = machine().functions.blocksPerMultiprocessor(handle(function), threads, sharedBytes);
    }

    public static void cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            int[] blocks, CUfunction function, int threads, long sharedBytes, int flags) {
        cuOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, sharedBytes);
    }

    public static void cuOccupancyMaxPotentialBlockSize(
            int[] grid,
            int[] block,
            CUfunction function,
            @Nullable CUoccupancyB2DSize sharedFor,
            long sharedBytes,
            int limit) {
        int most = machine()
                .functions
                .attribute(handle(function), CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
        int bestThreads = 0;
        int bestBlocks = 0;
        for (int threads = limit > 0 ? Math.min(limit, most) : most;
                threads > 0;
                threads = (threads - 1) & -Warp.LANES) {
            long shared = sharedFor == null ? sharedBytes : sharedFor.call(threads);
            int blocks = machine().functions.blocksPerMultiprocessor(handle(function), threads, shared);
            if (blocks * threads > bestBlocks * bestThreads) {
                bestThreads = threads;
                bestBlocks = blocks;
            }
        }
        grid[0] = bestBlocks * Hardware.MULTIPROCESSORS;
        block[0] = bestThreads;
    }

    public static void cuOccupancyMaxPotentialBlockSizeWithFlags(
            int[] grid,
            int[] block,
            CUfunction function,
            @Nullable CUoccupancyB2DSize sharedFor,
            long sharedBytes,
            int limit,
            int flags) {
        cuOccupancyMaxPotentialBlockSize(grid, block, function, sharedFor, sharedBytes, limit);
    }

    public static void cuLaunchKernel(
            CUfunction function,
            int gridX,
            int gridY,
            int gridZ,
            int blockX,
            int blockY,
            int blockZ,
            int sharedBytes,
            @Nullable CUstream stream,
            @Nullable Pointer parameters,
            @Nullable Pointer extra) {
        Result.INVALID_VALUE.unless(parameters == null || extra == null, "parameters are given twice");
        Place packed = extra == null ? Place.at(0) : packedParameters(extra);
        machine()
                .functions
                .launch(
                        handle(function),
                        new Dim3(gridX, gridY, gridZ),
                        new Dim3(blockX, blockY, blockZ),
                        sharedBytes,
                        handle(stream),
                        (index, offset) ->
                                parameters == null ? packed.plus(offset) : host(Pointers.element(parameters, index)));
    }

    /** {@code extra} holds pairs of a key and a value, and ends with a null key. */
    private static Place packedParameters(Pointer extra) {
        Place buffer = Place.at(0);
        long bytes = 0;
        for (int i = 0; address(Pointers.element(extra, i)) != 0; i += 2) {
            long key = address(Pointers.element(extra, i));
            Place value = host(Pointers.element(extra, i + 1));
            if (key == address(JCudaDriver.CU_LAUNCH_PARAM_BUFFER_POINTER)) {
                buffer = value;
            } else {
                Result.INVALID_VALUE.unless(
                        key == address(JCudaDriver.CU_LAUNCH_PARAM_BUFFER_SIZE), "no such launch option");
                bytes = Raw.get(Arrays.copyOf(value.read(Long.BYTES), Long.BYTES), Raw.BYTES, Integer.BYTES);
            }
        }
        return Place.of(buffer.read(bytes));
    }
}
