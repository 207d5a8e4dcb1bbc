package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;

import jcuda.Pointer;
import jcuda.jcublas.cublasHandle;

/** JCublas2's routines. */
public final class BlasRoutineCalls {
    private BlasRoutineCalls() {}

    public static void cublasSaxpy(
            cublasHandle handle, int n, Pointer alpha, Pointer x, int incx, Pointer y, int incy) {
        on(handle, Float.BYTES).axpy(n, alpha, x, incx, y, incy);
    }

    public static void cublasSscal(cublasHandle handle, int n, Pointer alpha, Pointer x, int incx) {
        on(handle, Float.BYTES).scal(n, alpha, x, incx);
    }

    public static void cublasSdot(
            cublasHandle handle, int n, Pointer x, int incx, Pointer y, int incy, Pointer result) {
        on(handle, Float.BYTES).dot(n, x, incx, y, incy, result);
    }

    public static void cublasIsamax(cublasHandle handle, int n, Pointer x, int incx, Pointer result) {
        on(handle, Float.BYTES).iamax(n, x, incx, result);
    }

    public static void cublasSgemv(
            cublasHandle handle,
            int op,
            int m,
            int n,
            Pointer alpha,
            Pointer a,
            int lda,
            Pointer x,
            int incx,
            Pointer beta,
            Pointer y,
            int incy) {
        on(handle, Float.BYTES).gemv(op, m, n, alpha, a, lda, x, incx, beta, y, incy);
    }

    public static void cublasSgemm(
            cublasHandle handle,
            int opA,
            int opB,
            int m,
            int n,
            int k,
            Pointer alpha,
            Pointer a,
            int lda,
            Pointer b,
            int ldb,
            Pointer beta,
            Pointer c,
            int ldc) {
        on(handle, Float.BYTES).gemm(opA, opB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
    }

    public static void cublasDaxpy(
            cublasHandle handle, int n, Pointer alpha, Pointer x, int incx, Pointer y, int incy) {
        on(handle, Double.BYTES).axpy(n, alpha, x, incx, y, incy);
    }

    public static void cublasDscal(cublasHandle handle, int n, Pointer alpha, Pointer x, int incx) {
        on(handle, Double.BYTES).scal(n, alpha, x, incx);
    }

    public static void cublasDdot(
            cublasHandle handle, int n, Pointer x, int incx, Pointer y, int incy, Pointer result) {
        on(handle, Double.BYTES).dot(n, x, incx, y, incy, result);
    }

    public static void cublasIdamax(cublasHandle handle, int n, Pointer x, int incx, Pointer result) {
        on(handle, Double.BYTES).iamax(n, x, incx, result);
    }

    public static void cublasDgemv(
            cublasHandle handle,
            int op,
            int m,
            int n,
            Pointer alpha,
            Pointer a,
            int lda,
            Pointer x,
            int incx,
            Pointer beta,
            Pointer y,
            int incy) {
        on(handle, Double.BYTES).gemv(op, m, n, alpha, a, lda, x, incx, beta, y, incy);
    }

    public static void cublasDgemm(
            cublasHandle handle,
            int opA,
            int opB,
            int m,
            int n,
            int k,
            Pointer alpha,
            Pointer a,
            int lda,
            Pointer b,
            int ldb,
            Pointer beta,
            Pointer c,
            int ldc) {
        on(handle, Double.BYTES).gemm(opA, opB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
    }

    private static Routines on(cublasHandle handle, int size) {
        return new Routines(machine().blas.get(handle(handle)), size);
    }
}
