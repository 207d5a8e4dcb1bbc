package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Blas.INVALID_VALUE;
import static dev.reprise.emulator.device.Blas.require;

import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.device.Blas;
import dev.reprise.emulator.device.Place;
import dev.reprise.emulator.kernel.Memory;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import jcuda.Pointer;

/** BLAS routines on one handle, for floats or doubles. They add in order and in double precision, unlike a GPU. */
record Routines(Blas.Handle handle, int size) {
    /** Elements in device memory, with these steps from row to row and from column to column. */
    private final class Matrix {
        private final long start;
        private final long down;
        private final long across;

        Matrix(long start, long down, long across) {
            this.start = start;
            this.down = down;
            this.across = across;
        }

        double get(Memory memory, int row, int column) {
            return number(memory.load(start + (row * down + column * across) * size, size));
        }

        void set(Memory memory, int row, int column, double value) {
            memory.store(start + (row * down + column * across) * size, size, bits(value));
        }
    }

    void axpy(int n, Pointer alpha, Pointer x, int incx, Pointer y, int incy) {
        Matrix from = vector(n, x, incx);
        Matrix to = vector(n, y, incy);
        ToDoubleFunction<Memory> factor = scalar(alpha);
        handle.enqueue(memory -> {
            for (int i = 0; i < n; i++) {
                to.set(memory, i, 0, factor.applyAsDouble(memory) * from.get(memory, i, 0) + to.get(memory, i, 0));
            }
        });
    }

    void scal(int n, Pointer alpha, Pointer x, int incx) {
        Matrix values = vector(n, x, incx);
        ToDoubleFunction<Memory> factor = scalar(alpha);
        handle.enqueue(memory -> {
            for (int i = 0; i < n && incx > 0; i++) {
                values.set(memory, i, 0, factor.applyAsDouble(memory) * values.get(memory, i, 0));
            }
        });
    }

    void dot(int n, Pointer x, int incx, Pointer y, int incy, Pointer result) {
        Matrix left = vector(n, x, incx);
        Matrix right = vector(n, y, incy);
        reduce(result, size, memory -> {
            double sum = 0;
            for (int i = 0; i < n; i++) {
                sum += left.get(memory, i, 0) * right.get(memory, i, 0);
            }
            return bits(sum);
        });
    }

    /** Counts from 1. */
    void iamax(int n, Pointer x, int incx, Pointer result) {
        Matrix values = vector(n, x, incx);
        reduce(result, Integer.BYTES, memory -> {
            int best = -1;
            for (int i = 0; i < n && incx > 0; i++) {
                if (best < 0 || Math.abs(values.get(memory, i, 0)) > Math.abs(values.get(memory, best, 0))) {
                    best = i;
                }
            }
            return best + 1L;
        });
    }

    void gemv(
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
        require(incx != 0 && incy != 0, INVALID_VALUE);
        int rows = op == 0 ? m : n;
        int inner = op == 0 ? n : m;
        Matrix left = matrix(op, rows, inner, a, lda);
        multiply(inner == 0 ? 0 : rows, 1, inner, alpha, left, vector(inner, x, incx), beta, vector(rows, y, incy));
    }

    void gemm(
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
        multiply(m, n, k, alpha, matrix(opA, m, k, a, lda), matrix(opB, k, n, b, ldb), beta, matrix(0, m, n, c, ldc));
    }

    private void multiply(int m, int n, int k, Pointer alpha, Matrix a, Matrix b, Pointer beta, Matrix c) {
        ToDoubleFunction<Memory> scale = scalar(alpha);
        ToDoubleFunction<Memory> keep = scalar(beta);
        handle.enqueue(memory -> {
            double kept = keep.applyAsDouble(memory);
            for (int column = 0; column < n; column++) {
                for (int row = 0; row < m; row++) {
                    double sum = 0;
                    for (int i = 0; i < k; i++) {
                        sum += a.get(memory, row, i) * b.get(memory, i, column);
                    }
                    // With a beta of 0, the output need not be initialised.
                    double old = kept == 0 ? 0 : kept * c.get(memory, row, column);
                    c.set(memory, row, column, scale.applyAsDouble(memory) * sum + old);
                }
            }
        });
    }

    /** With a negative step, it starts at its far end. */
    private Matrix vector(int n, Pointer values, int step) {
        return new Matrix(Pointers.address(values) + (step < 0 ? (1L - n) * step * size : 0), step, 0);
    }

    /** The sizes are those after the {@code cublasOperation}. */
    private Matrix matrix(int op, int rows, int columns, Pointer values, int lead) {
        require(op >= 0 && op <= 2 && rows >= 0 && columns >= 0, INVALID_VALUE);
        require(lead >= Math.max(1, op == 0 ? rows : columns), INVALID_VALUE);
        return new Matrix(Pointers.address(values), op == 0 ? 1 : lead, op == 0 ? lead : 1);
    }

    private ToDoubleFunction<Memory> scalar(Pointer value) {
        long address = Pointers.address(value);
        if (handle.scalarsOnDevice) {
            return memory -> number(memory.load(address, size));
        }
        byte[] bytes = Pointers.host(value).read(size);
        require(bytes.length == size, INVALID_VALUE);
        double number = number(Raw.get(bytes, Raw.BYTES, size));
        return memory -> number;
    }

    /** A result on the host is waited for. */
    private void reduce(Pointer result, int bytes, ToLongFunction<Memory> reduction) {
        long address = Pointers.address(result);
        if (handle.scalarsOnDevice) {
            handle.enqueue(memory -> memory.store(address, bytes, reduction.applyAsLong(memory)));
            return;
        }
        Place place = Pointers.host(result);
        require(place.room() >= bytes, INVALID_VALUE);
        handle.enqueue(memory -> place.write(bytes, reduction.applyAsLong(memory)));
        handle.synchronize();
    }

    private double number(long bits) {
        return size == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    private long bits(double number) {
        return size == Float.BYTES ? Float.floatToRawIntBits((float) number) : Double.doubleToRawLongBits(number);
    }
}
