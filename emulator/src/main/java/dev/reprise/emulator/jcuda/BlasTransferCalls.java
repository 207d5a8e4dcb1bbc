package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Blas.INVALID_VALUE;
import static dev.reprise.emulator.device.Blas.MAPPING_ERROR;
import static dev.reprise.emulator.device.Blas.failing;
import static dev.reprise.emulator.device.Blas.require;
import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.address;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.host;

import dev.reprise.emulator.device.Copies;
import dev.reprise.emulator.device.Place;
import dev.reprise.emulator.device.RuntimeApi;
import jcuda.Pointer;
import jcuda.runtime.cudaStream_t;
import org.jspecify.annotations.Nullable;

/** The transfers of JCublas and JCublas2. A vector is a matrix of one row. */
public final class BlasTransferCalls {
    private BlasTransferCalls() {}

    public static void cublasSetVector(int n, int size, Pointer from, int fromStep, Pointer to, int toStep) {
        copy(1, n, size, host(from), fromStep, Place.at(address(to)), toStep, Copies.SYNCHRONOUS);
    }

    public static void cublasSetMatrix(
            int rows, int columns, int size, Pointer from, int fromLead, Pointer to, int toLead) {
        copy(rows, columns, size, host(from), fromLead, Place.at(address(to)), toLead, Copies.SYNCHRONOUS);
    }

    public static void cublasSetVectorAsync(
            int n, int size, Pointer from, int fromStep, Pointer to, int toStep, @Nullable cudaStream_t stream) {
        copy(1, n, size, host(from), fromStep, Place.at(address(to)), toStep, handle(stream));
    }

    public static void cublasSetMatrixAsync(
            int rows,
            int columns,
            int size,
            Pointer from,
            int fromLead,
            Pointer to,
            int toLead,
            @Nullable cudaStream_t stream) {
        copy(rows, columns, size, host(from), fromLead, Place.at(address(to)), toLead, handle(stream));
    }

    public static void cublasGetVector(int n, int size, Pointer from, int fromStep, Pointer to, int toStep) {
        copy(1, n, size, Place.at(address(from)), fromStep, host(to), toStep, Copies.SYNCHRONOUS);
    }

    public static void cublasGetMatrix(
            int rows, int columns, int size, Pointer from, int fromLead, Pointer to, int toLead) {
        copy(rows, columns, size, Place.at(address(from)), fromLead, host(to), toLead, Copies.SYNCHRONOUS);
    }

    public static void cublasGetVectorAsync(
            int n, int size, Pointer from, int fromStep, Pointer to, int toStep, @Nullable cudaStream_t stream) {
        copy(1, n, size, Place.at(address(from)), fromStep, host(to), toStep, handle(stream));
    }

    public static void cublasGetMatrixAsync(
            int rows,
            int columns,
            int size,
            Pointer from,
            int fromLead,
            Pointer to,
            int toLead,
            @Nullable cudaStream_t stream) {
        copy(rows, columns, size, Place.at(address(from)), fromLead, host(to), toLead, handle(stream));
    }

    private static void copy(
            int rows, int columns, long size, Place from, int fromLead, Place to, int toLead, long stream) {
        require(rows >= 0 && columns >= 0 && size > 0 && fromLead > 0 && toLead > 0, INVALID_VALUE);
        failing(MAPPING_ERROR, () -> {
            RuntimeApi.enter();
            machine().copies.copy(to, toLead * size, from, fromLead * size, rows * size, columns, stream);
        });
    }
}
