package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Blas.ALLOC_FAILED;
import static dev.reprise.emulator.device.Blas.INTERNAL_ERROR;
import static dev.reprise.emulator.device.Blas.INVALID_VALUE;
import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.setAddress;

import dev.reprise.cuda.DriverException;
import dev.reprise.emulator.device.Blas;
import dev.reprise.emulator.device.RuntimeApi;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import jcuda.Pointer;
import jcuda.runtime.cudaStream_t;
import org.jspecify.annotations.Nullable;

/** JCublas, whose routines leave their status for {@code cublasGetError}. */
public final class LegacyBlasCalls {
    /** JCublas's own record of the last allocation or release. */
    private static final AtomicInteger MEMORY_STATUS = new AtomicInteger();

    private LegacyBlasCalls() {}

    public static void cublasInit() {
        machine().blas.legacy();
    }

    public static void cublasShutdown() {
        machine().blas.shutDown();
    }

    public static int cublasGetError() {
        int ofMemory = MEMORY_STATUS.getAndSet(0);
        try {
            Blas.Handle handle = machine().blas.legacy();
            int status = handle.status;
            handle.status = 0;
            return status != 0 ? status : ofMemory;
        } catch (DriverException e) {
            return e.code();
        }
    }

    public static void cublasSetKernelStream(@Nullable cudaStream_t stream) {
        machine().blas.legacy().stream = handle(stream);
    }

    public static int cublasAlloc(int n, int size, Pointer memory) {
        if (n <= 0 || size <= 0) {
            MEMORY_STATUS.set(INVALID_VALUE);
            return INVALID_VALUE;
        }
        return noting(
                ALLOC_FAILED, () -> setAddress(memory, machine().allocations.allocate((long) n * size)));
    }

    public static int cublasFree(Pointer memory) {
        if (address(memory) == 0) {
            MEMORY_STATUS.set(0);
            return 0;
        }
        return noting(INTERNAL_ERROR, () -> machine().allocations.free(address(memory)));
    }

    public static void cublasSaxpy(int n, float alpha, Pointer x, int incx, Pointer y, int incy) {
        run(Float.BYTES, blas -> blas.axpy(n, to(alpha), x, incx, y, incy));
    }

    public static void cublasSscal(int n, float alpha, Pointer x, int incx) {
        run(Float.BYTES, blas -> blas.scal(n, to(alpha), x, incx));
    }

    public static float cublasSdot(int n, Pointer x, int incx, Pointer y, int incy) {
        float[] result = new float[1];
        run(Float.BYTES, blas -> blas.dot(n, x, incx, y, incy, Pointer.to(result)));
        return result[0];
    }

    public static int cublasIsamax(int n, Pointer x, int incx) {
        return iamax(Float.BYTES, n, x, incx);
    }

    public static void cublasSgemv(
            char op,
            int m,
            int n,
            float alpha,
            Pointer a,
            int lda,
            Pointer x,
            int incx,
            float beta,
            Pointer y,
            int incy) {
        run(Float.BYTES, blas -> blas.gemv(operation(op), m, n, to(alpha), a, lda, x, incx, to(beta), y, incy));
    }

    public static void cublasSgemm(
            char opA,
            char opB,
            int m,
            int n,
            int k,
            float alpha,
            Pointer a,
            int lda,
            Pointer b,
            int ldb,
            float beta,
            Pointer c,
            int ldc) {
        run(
                Float.BYTES,
                blas -> blas.gemm(
                        operation(opA), operation(opB), m, n, k, to(alpha), a, lda, b, ldb, to(beta), c, ldc));
    }

    public static void cublasDaxpy(int n, double alpha, Pointer x, int incx, Pointer y, int incy) {
        run(Double.BYTES, blas -> blas.axpy(n, to(alpha), x, incx, y, incy));
    }

    public static void cublasDscal(int n, double alpha, Pointer x, int incx) {
        run(Double.BYTES, blas -> blas.scal(n, to(alpha), x, incx));
    }

    public static double cublasDdot(int n, Pointer x, int incx, Pointer y, int incy) {
        double[] result = new double[1];
        run(Double.BYTES, blas -> blas.dot(n, x, incx, y, incy, Pointer.to(result)));
        return result[0];
    }

    public static int cublasIdamax(int n, Pointer x, int incx) {
        return iamax(Double.BYTES, n, x, incx);
    }

    public static void cublasDgemv(
            char op,
            int m,
            int n,
            double alpha,
            Pointer a,
            int lda,
            Pointer x,
            int incx,
            double beta,
            Pointer y,
            int incy) {
        run(Double.BYTES, blas -> blas.gemv(operation(op), m, n, to(alpha), a, lda, x, incx, to(beta), y, incy));
    }

    public static void cublasDgemm(
            char opA,
            char opB,
            int m,
            int n,
            int k,
            double alpha,
            Pointer a,
            int lda,
            Pointer b,
            int ldb,
            double beta,
            Pointer c,
            int ldc) {
        run(
                Double.BYTES,
                blas -> blas.gemm(
                        operation(opA), operation(opB), m, n, k, to(alpha), a, lda, b, ldb, to(beta), c, ldc));
    }

    private static int noting(int failure, Runnable action) {
        int status = 0;
        try {
            RuntimeApi.enter();
            action.run();
        } catch (DriverException e) {
            status = failure;
        }
        MEMORY_STATUS.set(status);
        return status;
    }

    private static int iamax(int size, int n, Pointer x, int incx) {
        int[] result = new int[1];
        run(size, blas -> blas.iamax(n, x, incx, Pointer.to(result)));
        return result[0];
    }

    private static void run(int size, Consumer<Routines> routine) {
        Blas.Handle handle = machine().blas.legacy();
        try {
            routine.accept(new Routines(handle, size));
            handle.status = 0;
        } catch (DriverException e) {
            handle.status = e.code();
        }
    }

    private static int operation(char letter) {
        return "NTC".indexOf(Character.toUpperCase(letter));
    }

    private static Pointer to(float value) {
        return Pointer.to(new float[] {value});
    }

    private static Pointer to(double value) {
        return Pointer.to(new double[] {value});
    }
}
