package dev.reprise.suite.programs;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import org.jspecify.annotations.Nullable;

/** The steps that the programs share. JCuda's exceptions stay off, so that a program can print a call's code. */
final class Cuda {
    /** Shows the address in a pointer, as programs do. */
    private static final class Raw extends Pointer {
        Raw(Pointer other) {
            super(other);
        }

        long address() {
            return getNativePointer() + getByteOffset();
        }
    }

    private Cuda() {}

    static void ok(int code) {
        if (code != 0) {
            throw new IllegalStateException("The call gave " + code);
        }
    }

    static void show(String what, @Nullable Object value) {
        System.out.println(what + ": " + value);
    }

    static CUdevice device(int ordinal) {
        CUdevice device = new CUdevice();
        ok(cuInit(0));
        ok(cuDeviceGet(device, ordinal));
        return device;
    }

    static CUcontext context() {
        CUcontext context = new CUcontext();
        ok(cuCtxCreate(context, 0, device(0)));
        return context;
    }

    /** A file beside the programs, with a zero byte after it. */
    static byte[] image(String name) throws IOException {
        try (InputStream file = Objects.requireNonNull(Cuda.class.getResourceAsStream(name), name)) {
            byte[] bytes = file.readAllBytes();
            return Arrays.copyOf(bytes, bytes.length + 1);
        }
    }

    static CUmodule module(String name) throws IOException {
        CUmodule module = new CUmodule();
        ok(cuModuleLoadData(module, image(name)));
        return module;
    }

    static CUfunction function(CUmodule module, String name) {
        CUfunction function = new CUfunction();
        ok(cuModuleGetFunction(function, module, name));
        return function;
    }

    /** {@code stir(int *values, int salt)}: each thread mixes the salt into its own value. */
    static CUfunction stir() throws IOException {
        return function(module("common.ptx"), "stir");
    }

    /** An argument is an {@code Integer}, a {@code Long}, a {@code Float}, or a pointer or other native object. */
    static Pointer parameters(Object... arguments) {
        Pointer[] each = new Pointer[arguments.length];
        for (int i = 0; i < each.length; i++) {
            if (arguments[i] instanceof Integer value) {
                each[i] = Pointer.to(new int[] {value});
            } else if (arguments[i] instanceof Long value) {
                each[i] = Pointer.to(new long[] {value});
            } else if (arguments[i] instanceof Float value) {
                each[i] = Pointer.to(new float[] {value});
            } else {
                each[i] = Pointer.to((NativePointerObject) arguments[i]);
            }
        }
        return Pointer.to(each);
    }

    /** In one block. */
    static void launch(CUfunction function, int threads, @Nullable CUstream stream, Object... arguments) {
        ok(cuLaunchKernel(function, 1, 1, 1, threads, 1, 1, 0, stream, parameters(arguments), null));
    }

    /** Device memory that holds 0, 1, 2 and so on. */
    static CUdeviceptr counting(int count) {
        int[] values = new int[count];
        Arrays.setAll(values, i -> i);
        CUdeviceptr memory = new CUdeviceptr();
        ok(cuMemAlloc(memory, (long) count * Integer.BYTES));
        ok(cuMemcpyHtoD(memory, Pointer.to(values), (long) count * Integer.BYTES));
        return memory;
    }

    static int[] download(Pointer memory, int count) {
        int[] values = new int[count];
        ok(cuMemcpyDtoH(Pointer.to(values), at(address(memory)), (long) count * Integer.BYTES));
        return values;
    }

    static String digest(Pointer memory, int count) {
        return Integer.toHexString(Arrays.hashCode(download(memory, count)));
    }

    static long address(Pointer pointer) {
        return new Raw(pointer).address();
    }

    static CUdeviceptr at(long address) {
        return new CUdeviceptr().withByteOffset(address);
    }
}
