package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Floats.floats;
import static dev.reprise.suite.programs.Floats.read;
import static jcuda.jcublas.JCublas.cublasAlloc;
import static jcuda.jcublas.JCublas.cublasFree;
import static jcuda.jcublas.JCublas.cublasGetError;
import static jcuda.jcublas.JCublas.cublasGetVectorAsync;
import static jcuda.jcublas.JCublas.cublasInit;
import static jcuda.jcublas.JCublas.cublasIsamax;
import static jcuda.jcublas.JCublas.cublasSaxpy;
import static jcuda.jcublas.JCublas.cublasSdot;
import static jcuda.jcublas.JCublas.cublasSetKernelStream;
import static jcuda.jcublas.JCublas.cublasSetMatrix;
import static jcuda.jcublas.JCublas.cublasSetVector;
import static jcuda.jcublas.JCublas.cublasSgemm;
import static jcuda.jcublas.JCublas.cublasShutdown;
import static jcuda.jcublas.JCublas.cublasSscal;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaStreamCreateWithFlags;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;

import dev.reprise.suite.Steps;
import java.util.Arrays;
import jcuda.Pointer;
import jcuda.jcublas.JCublas;
import jcuda.runtime.cudaStream_t;

/** JCublas's memory, kernel stream and unread errors. */
public final class LegacyBlas {
    private LegacyBlas() {}

    public static void main(String[] args) throws Exception {
        ok(cublasInit());
        Pointer matrix = new Pointer();
        Pointer vector = new Pointer();
        ok(cublasAlloc(4, Float.BYTES, matrix));
        ok(cublasAlloc(2, Float.BYTES, vector));
        ok(cublasSetMatrix(2, 2, Float.BYTES, Pointer.to(new float[] {1, 2, 3, 4}), 2, matrix, 2));
        ok(cublasSetVector(2, Float.BYTES, Pointer.to(new float[] {5, -6}), 1, vector, 1));
        cudaStream_t stream = new cudaStream_t();
        ok(cudaStreamCreateWithFlags(stream, 1));
        ok(cublasSetKernelStream(stream));
        cublasSscal(4, 2, matrix, 1);
        show("too much", cublasAlloc(1 << 30, 1 << 20, new Pointer()));
        Steps.cut();

        show("errors", cublasGetError() + ", then " + cublasGetError());
        cublasSaxpy(2, 3, vector, 1, matrix, 2);
        // This waits for the routine only if that is on this stream.
        float[] values = new float[4];
        ok(cublasGetVectorAsync(4, Float.BYTES, matrix, 1, Pointer.to(values), 1, stream));
        ok(cudaStreamSynchronize(stream));
        show("on the stream", Arrays.toString(values));
        ok(cublasShutdown());
        ok(cudaStreamDestroy(stream));
        JCublas.setExceptionsEnabled(true);
        Steps.cut();

        cublasInit();
        Pointer product = new Pointer();
        cublasAlloc(4, Float.BYTES, product);
        cublasSgemm('n', 't', 2, 2, 2, 1, matrix, 2, matrix, 2, 0, product, 2);
        show(
                "after a new start",
                read(product, 4) + " " + cublasSdot(2, vector, 1, matrix, 1) + " " + cublasIsamax(4, matrix, 1));
        show("freed", cublasFree(matrix) + " " + cudaFree(vector) + " " + cublasFree(floats(1)));
    }
}
