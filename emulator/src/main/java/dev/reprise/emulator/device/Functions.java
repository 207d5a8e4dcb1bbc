package dev.reprise.emulator.device;

import dev.reprise.cuda.NodeParams;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.base.Sizes;
import dev.reprise.emulator.kernel.Dim3;
import dev.reprise.emulator.kernel.Kernel;
import dev.reprise.emulator.kernel.Launch;
import dev.reprise.emulator.kernel.Memory;
import dev.reprise.emulator.kernel.Span;
import dev.reprise.emulator.kernel.Warp;
import java.util.Arrays;

/** Kernel attributes, occupancy and launches. */
public final class Functions {
    private static final int MAX_DYNAMIC_SHARED = 8;
    private static final int CARVEOUT = 9;

    /** Few enough that registers never limit occupancy. */
    private static final int REGISTERS = 32;

    private final Machine machine;

    /** The values of a launch's parameters. */
    public interface Arguments {
        /** The host memory that holds a parameter, given its index and its offset among all of them. */
        Place find(int index, int offset);
    }

    Functions(Machine machine) {
        this.machine = machine;
    }

    public void launch(long handle, Dim3 grid, Dim3 block, int sharedBytes, long streamHandle, Arguments arguments) {
        synchronized (machine) {
            Stream stream = machine.streams.get(streamHandle);
            LoadedFunction function = get(handle);
            Context context = function.context();
            Result.INVALID_HANDLE.unless(stream.context() == context, "function and stream differ in context");
            Result.INVALID_VALUE.unless(
                    grid.fits(Integer.MAX_VALUE, Hardware.GRID_HEIGHT, Hardware.GRID_HEIGHT)
                            && block.fits(Hardware.THREADS_PER_BLOCK, Hardware.THREADS_PER_BLOCK, Hardware.BLOCK_DEPTH)
                            && block.count() <= function.maxThreads(),
                    "the grid or the block is empty or too large");
            Result.INVALID_VALUE.unless(
                    sharedBytes >= 0 && sharedBytes <= attribute(handle, MAX_DYNAMIC_SHARED),
                    "the kernel may not have that much dynamic shared memory");
            Kernel kernel = function.kernel();
            byte[] parameters = new byte[kernel.parameterBytes()];
            for (int i = 0; i < kernel.parameters().size(); i++) {
                Span parameter = kernel.parameters().get(i);
                byte[] value = arguments.find(i, parameter.offset()).read(parameter.bytes());
                Result.INVALID_VALUE.unless(value.length > 0, "a kernel parameter does not point to host memory");
                System.arraycopy(value, 0, parameters, parameter.offset(), value.length);
            }
            long[] words = {handle, grid.x(), grid.y(), grid.z(), block.x(), block.y(), block.z(), sharedBytes};
            stream.enqueue(
                    new NodeParams(NodeParams.KERNEL, Arrays.copyOf(words, NodeParams.KERNEL_WORDS), parameters),
                    () -> {
                        Memory global = new GlobalMemory(machine.addresses, context.device);
                        new Launch(kernel, grid, block, sharedBytes, parameters, global, context.textures).run();
                    });
        }
    }

    /** A {@code CUfunction_attribute}. */
    public int attribute(long handle, int attribute) {
        synchronized (machine) {
            LoadedFunction function = get(handle);
            Integer set = function.attributes.get(attribute);
            if (set != null) {
                return set;
            }
            return switch (attribute) {
                case 0 -> function.maxThreads();
                case 1 -> function.kernel().sharedBytes();
                case 2 -> function.module.unit.constantBytes();
                case 3 -> function.kernel().entry().frameBytes;
                case 4 -> REGISTERS;
                case 5 -> function.module.unit.target();
                case 6 -> Hardware.COMPUTE_CAPABILITY;
                case 7, 10, 11, 12, 13, 14, 15 -> 0; // cache mode, clusters
                case MAX_DYNAMIC_SHARED ->
                    Hardware.SHARED_PER_BLOCK - function.kernel().sharedBytes();
                case CARVEOUT -> -1;
                default -> throw Result.INVALID_VALUE.because("no such function attribute");
            };
        }
    }

    public void setAttribute(long handle, int attribute, int value) {
        synchronized (machine) {
            LoadedFunction function = get(handle);
            boolean valid = attribute == MAX_DYNAMIC_SHARED
                    ? value >= 0
                            && value
                                    <= Hardware.SHARED_PER_BLOCK_OPT_IN
                                            - function.kernel().sharedBytes()
                    : attribute == CARVEOUT && value >= -1 && value <= 100;
            Result.INVALID_VALUE.unless(valid, "the attribute cannot be set to that value");
            function.attributes.put(attribute, value);
        }
    }

    /** Only checks its arguments: there is no cache. */
    public void setCacheConfig(long handle, int config) {
        synchronized (machine) {
            get(handle);
            Contexts.checkCacheConfig(config);
        }
    }

    public long module(long handle) {
        synchronized (machine) {
            return get(handle).moduleHandle;
        }
    }

    public int blocksPerMultiprocessor(long handle, int threads, long dynamicShared) {
        synchronized (machine) {
            LoadedFunction function = get(handle);
            Result.INVALID_VALUE.unless(threads > 0, "a block needs at least one thread");
            if (threads > function.maxThreads()
                    || dynamicShared < 0
                    || dynamicShared > attribute(handle, MAX_DYNAMIC_SHARED)) {
                return 0;
            }
            long shared = function.kernel().sharedBytes() + dynamicShared + Hardware.SHARED_RESERVED_PER_BLOCK;
            long byShared = Hardware.SHARED_PER_MULTIPROCESSOR / Sizes.align(shared, 128);
            long byThreads = Hardware.THREADS_PER_MULTIPROCESSOR / Sizes.align(threads, Warp.LANES);
            return (int) Math.min(Hardware.BLOCKS_PER_MULTIPROCESSOR, Math.min(byShared, byThreads));
        }
    }

    private LoadedFunction get(long handle) {
        LoadedFunction function = machine.handles.get(handle, LoadedFunction.class);
        function.context().requireUsable();
        return function;
    }
}
