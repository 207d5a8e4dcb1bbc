package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.counting;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Floats.floats;
import static dev.reprise.suite.programs.Floats.read;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxPopCurrent;
import static jcuda.driver.JCudaDriver.cuCtxPushCurrent;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemFreeHost;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDaxpy;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasGetAtomicsMode;
import static jcuda.jcublas.JCublas2.cublasGetMathMode;
import static jcuda.jcublas.JCublas2.cublasGetPointerMode;
import static jcuda.jcublas.JCublas2.cublasGetSmCountTarget;
import static jcuda.jcublas.JCublas2.cublasGetStream;
import static jcuda.jcublas.JCublas2.cublasIdamax;
import static jcuda.jcublas.JCublas2.cublasSdot;
import static jcuda.jcublas.JCublas2.cublasSetAtomicsMode;
import static jcuda.jcublas.JCublas2.cublasSetMathMode;
import static jcuda.jcublas.JCublas2.cublasSetPointerMode;
import static jcuda.jcublas.JCublas2.cublasSetSmCountTarget;
import static jcuda.jcublas.JCublas2.cublasSetStream;
import static jcuda.jcublas.JCublas2.cublasSetVector;
import static jcuda.jcublas.JCublas2.cublasSetWorkspace;
import static jcuda.jcublas.JCublas2.cublasSgemm;
import static jcuda.jcublas.JCublas2.cublasSgemv;
import static jcuda.jcublas.JCublas2.cublasSscal;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaStreamCreate;
import static jcuda.runtime.JCuda.cudaStreamDestroy;

import dev.reprise.suite.Steps;
import java.util.Arrays;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.cudaStream_t;

/** JCublas2's handles keep their context, stream, modes and workspace. */
public final class BlasHandles {
    private static final int WORKSPACE = 1 << 22;
    private static final Pointer ONE = Pointer.to(new float[] {1});

    private BlasHandles() {}

    public static void main(String[] args) throws Exception {
        cublasHandle plain = create();
        cublasHandle tuned = create();
        ok(cublasDestroy(create()));
        Pointer matrix = floats(1, 2, 3, 4);
        Pointer vector = floats(5, -6);
        Pointer product = floats(0, 0, 0, 0);
        Pointer two = floats(2);
        cudaStream_t stream = new cudaStream_t();
        ok(cudaStreamCreate(stream));
        Pointer workspace = new Pointer();
        ok(cudaMalloc(workspace, WORKSPACE));
        ok(cublasSetStream(tuned, stream));
        ok(cublasSetWorkspace(tuned, workspace, WORKSPACE));
        ok(cublasSetPointerMode(tuned, 1));
        ok(cublasSetAtomicsMode(tuned, 1));
        ok(cublasSetMathMode(tuned, 3));
        ok(cublasSetMathMode(tuned, 2));
        ok(cublasSetSmCountTarget(tuned, 2));
        ok(cublasSscal(tuned, 4, two, matrix, 1));

        CUcontext other = Cuda.context();
        cublasHandle elsewhere = create();
        CUdeviceptr doubles = counting(4);
        ok(cublasSetVector(2, Double.BYTES, Pointer.to(new double[] {3, -7}), 1, doubles, 1));
        ok(cuCtxPopCurrent(other));
        Steps.cut();

        describe("plain", plain, stream);
        describe("tuned", tuned, stream);
        ok(cublasSgemm(tuned, 0, 1, 2, 2, 2, two, matrix, 2, matrix, 2, two, product, 2));
        ok(cublasSdot(tuned, 2, vector, 1, vector, 1, two));
        show("on the stream", read(product, 4) + " " + read(two, 1));
        ok(cuCtxPushCurrent(other));
        ok(cublasDaxpy(elsewhere, 1, Pointer.to(new double[] {4}), doubles, 1, doubles, 1));
        int[] index = new int[1];
        ok(cublasIdamax(elsewhere, 2, doubles, 1, Pointer.to(index)));
        show("in the other context", index[0]);
        ok(cublasDestroy(elsewhere));
        ok(cuCtxDestroy(other));
        // A stream that is set lets go of the workspace, and may be destroyed before the handle.
        ok(cublasSetStream(tuned, stream));
        ok(cudaFree(workspace));
        cudaStream_t shortLived = new cudaStream_t();
        ok(cudaStreamCreate(shortLived));
        ok(cublasSetStream(plain, shortLived));
        ok(cudaStreamDestroy(shortLived));
        Steps.cut();

        describe("with a destroyed stream", plain, shortLived);
        ok(cublasSetStream(plain, null));
        ok(cublasSgemv(plain, 1, 2, 2, ONE, matrix, 2, vector, 1, ONE, product, 2));
        ok(cublasSetPointerMode(tuned, 0));
        ok(cublasSgemm(tuned, 0, 0, 2, 2, 2, ONE, matrix, 2, matrix, 2, ONE, product, 2));
        show("in the end", read(product, 4));
        show("destroyed", cublasDestroy(plain) + " " + cublasDestroy(tuned));
    }

    private static cublasHandle create() {
        cublasHandle handle = new cublasHandle();
        ok(cublasCreate(handle));
        return handle;
    }

    private static void describe(String name, cublasHandle handle, cudaStream_t expected) {
        int[][] modes = new int[3][1];
        ok(cublasGetPointerMode(handle, modes[0]));
        ok(cublasGetAtomicsMode(handle, modes[1]));
        ok(cublasGetMathMode(handle, modes[2]));
        Pointer count = new Pointer();
        ok(cuMemAllocHost(count, Integer.BYTES));
        ok(cublasGetSmCountTarget(handle, count));
        cudaStream_t stream = new cudaStream_t();
        ok(cublasGetStream(handle, stream));
        show(
                name,
                Arrays.deepToString(modes) + ", multiprocessors: "
                        + count.getByteBuffer().get(0) + ", that stream: " + stream.equals(expected));
        ok(cuMemFreeHost(count));
    }
}
