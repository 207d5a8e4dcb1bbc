package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Blas.INVALID_VALUE;
import static dev.reprise.emulator.device.Blas.require;
import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.host;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.emulator.device.Blas;
import dev.reprise.emulator.device.Hardware;
import jcuda.Pointer;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.cudaStream_t;
import org.jspecify.annotations.Nullable;

/** JCublas2's handles and their settings. */
public final class BlasHandleCalls {
    private BlasHandleCalls() {}

    public static void cublasCreate(cublasHandle handle) {
        setHandle(handle, machine().blas.create());
    }

    public static void cublasDestroy(cublasHandle handle) {
        machine().blas.destroy(handle(handle));
    }

    public static void cublasSetStream(cublasHandle handle, @Nullable cudaStream_t stream) {
        get(handle).stream = handle(stream);
        get(handle).workspace = 0;
    }

    public static void cublasGetStream(cublasHandle handle, cudaStream_t stream) {
        setHandle(stream, get(handle).stream);
    }

    public static void cublasSetWorkspace(cublasHandle handle, Pointer workspace, long bytes) {
        get(handle).workspace = bytes == 0 ? 0 : address(workspace);
    }

    public static void cublasSetPointerMode(cublasHandle handle, int mode) {
        checked(handle, mode == 0 || mode == 1).scalarsOnDevice = mode == 1;
    }

    public static void cublasGetPointerMode(cublasHandle handle, int[] mode) {
        mode[0] = get(handle).scalarsOnDevice ? 1 : 0;
    }

    public static void cublasSetAtomicsMode(cublasHandle handle, int mode) {
        checked(handle, mode == 0 || mode == 1).atomicsMode = mode;
    }

    public static void cublasGetAtomicsMode(cublasHandle handle, int[] mode) {
        mode[0] = get(handle).atomicsMode;
    }

    public static void cublasSetMathMode(cublasHandle handle, int mode) {
        get(handle).mathMode = mode;
    }

    public static void cublasGetMathMode(cublasHandle handle, int[] mode) {
        mode[0] = get(handle).mathMode;
    }

    public static void cublasSetSmCountTarget(cublasHandle handle, int count) {
        checked(handle, count >= 0 && count <= Hardware.MULTIPROCESSORS).multiprocessors = count;
    }

    /** JCublas2 takes only native memory for the result. */
    public static void cublasGetSmCountTarget(cublasHandle handle, Pointer count) {
        int target = checked(handle, address(count) != 0).multiprocessors;
        host(count).write(Integer.BYTES, target);
    }

    private static Blas.Handle get(cublasHandle handle) {
        return machine().blas.get(handle(handle));
    }

    private static Blas.Handle checked(cublasHandle handle, boolean isValid) {
        Blas.Handle found = get(handle);
        require(isValid, INVALID_VALUE);
        return found;
    }
}
