package dev.reprise.bench.programs;

import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocAsync;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemFreeAsync;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuStreamCreate;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.StringJoiner;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;

/**
 * Times calls as a program makes them, in turns with the same calls on JCuda's private native methods, which no agent
 * sees. Two processes would differ by more than the agent costs. A line is a round: {@code name=own=direct;...}, in ns.
 */
public final class CallTimes {
    private static final byte[] PTX = """
            .version 7.0
            .target sm_50
            .address_size 64
            .visible .entry nothing(.param .u64 unused) { ret; }
            \0""".getBytes(StandardCharsets.US_ASCII);

    private static final MethodHandle LAUNCH = direct("cuLaunchKernel");
    private static final MethodHandle ALLOCATE = direct("cuMemAlloc");
    private static final MethodHandle FREE = direct("cuMemFree");
    private static final MethodHandle ALLOCATE_IN_ORDER = direct("cuMemAllocAsync");
    private static final MethodHandle FREE_IN_ORDER = direct("cuMemFreeAsync");

    private static final int BATCH = 100;
    private static final long NANOS_PER_FIGURE = 60_000_000;
    private static final long NANOS_FOR_LAUNCHES = 600_000_000;
    private static final int FEWEST_TURNS = 7;
    private static final int MOST_TURNS = 2000;

    /** Time for a checkpoint between rounds, as what was made directly would not survive one. */
    private static final long REST_MILLIS = 300;

    /** Does something {@link #BATCH} times, directly or not. */
    private interface Batch {
        void run(boolean isDirect) throws Throwable;
    }

    private final CUfunction function = new CUfunction();
    private final CUstream stream = new CUstream();
    private final CUfunction directFunction = new CUfunction();
    private final CUstream directStream = new CUstream();
    private final CUdeviceptr[] pointers = new CUdeviceptr[BATCH];
    private final Pointer parameters = Pointer.to(Pointer.to(new long[1]));

    private CallTimes() {
        CUmodule module = new CUmodule();
        cuModuleLoadData(module, PTX);
        cuModuleGetFunction(function, module, "nothing");
        cuStreamCreate(stream, 0);
        Arrays.setAll(pointers, i -> new CUdeviceptr());
    }

    public static void main(String[] args) throws Throwable {
        Contexts.create();
        CallTimes times = new CallTimes();
        while (true) {
            System.out.println(times.round());
            Thread.sleep(REST_MILLIS);
        }
    }

    private String round() throws Throwable {
        CUmodule module = new CUmodule();
        direct("cuModuleLoadData").invoke(module, PTX);
        direct("cuModuleGetFunction").invoke(directFunction, module, "nothing");
        direct("cuStreamCreate").invoke(directStream, 0);
        StringJoiner line = new StringJoiner(";");
        line.add("a launch" + time(this::launch, NANOS_FOR_LAUNCHES));
        for (int kibibytes : new int[] {1, 256, 4 << 10, 256 << 10}) {
            long bytes = (long) kibibytes << 10;
            line.add("allocate and free " + kibibytes + " KiB" + time(isDirect -> allocate(isDirect, bytes, 1)));
            line.add("the same, " + BATCH + " at a time" + time(isDirect -> allocate(isDirect, bytes, BATCH)));
            line.add("the same, in stream order" + time(isDirect -> allocateInOrder(isDirect, bytes)));
        }
        return line.toString();
    }

    private void launch(boolean isDirect) throws Throwable {
        Pointer none = null;
        for (int i = 0; i < BATCH; i++) {
            check(
                    isDirect
                            ? (int) LAUNCH.invokeExact(
                                    directFunction, 1, 1, 1, 1, 1, 1, 0, directStream, parameters, none)
                            : cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, stream, parameters, none));
        }
    }

    private void allocate(boolean isDirect, long bytes, int atATime) throws Throwable {
        for (int done = 0; done < BATCH; done += atATime) {
            for (int i = 0; i < atATime; i++) {
                check(isDirect ? (int) ALLOCATE.invokeExact(pointers[i], bytes) : cuMemAlloc(pointers[i], bytes));
            }
            for (int i = 0; i < atATime; i++) {
                check(isDirect ? (int) FREE.invokeExact(pointers[i]) : cuMemFree(pointers[i]));
            }
        }
    }

    private void allocateInOrder(boolean isDirect, long bytes) throws Throwable {
        CUdeviceptr pointer = pointers[0];
        for (int i = 0; i < BATCH; i++) {
            if (isDirect) {
                check((int) ALLOCATE_IN_ORDER.invokeExact(pointer, bytes, directStream));
                check((int) FREE_IN_ORDER.invokeExact(pointer, directStream));
            } else {
                check(cuMemAllocAsync(pointer, bytes, stream));
                check(cuMemFreeAsync(pointer, stream));
            }
        }
    }

    private static String time(Batch batch) throws Throwable {
        return time(batch, NANOS_PER_FIGURE);
    }

    /** The median batch of each side. */
    private static String time(Batch batch, long leastNanos) throws Throwable {
        long[][] nanos = new long[2][MOST_TURNS];
        long end = System.nanoTime() + leastNanos;
        int turns = 0;
        do {
            for (int side = 0; side < 2; side++) {
                long start = System.nanoTime();
                batch.run(side == 1);
                nanos[side][turns] = System.nanoTime() - start;
                cuCtxSynchronize();
            }
        } while (++turns < FEWEST_TURNS || (turns < MOST_TURNS && System.nanoTime() < end));
        StringBuilder medians = new StringBuilder();
        for (long[] side : nanos) {
            Arrays.sort(side, 0, turns);
            medians.append('=').append(side[turns / 2] / BATCH);
        }
        return medians.toString();
    }

    private static void check(int code) {
        if (code != 0) {
            throw new IllegalStateException("A call gave " + code);
        }
    }

    private static MethodHandle direct(String call) {
        Method method = Arrays.stream(JCudaDriver.class.getDeclaredMethods())
                .filter(candidate -> candidate.getName().equals(call + "Native"))
                .findFirst()
                .orElseThrow();
        method.setAccessible(true);
        try {
            return MethodHandles.lookup().unreflect(method);
        } catch (IllegalAccessException e) {
            throw new LinkageError(call, e);
        }
    }
}
