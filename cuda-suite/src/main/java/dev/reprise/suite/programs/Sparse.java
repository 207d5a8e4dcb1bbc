package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Floats.floats;
import static dev.reprise.suite.programs.Floats.read;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.jcusparse.JCusparse.cusparseCreate;
import static jcuda.jcusparse.JCusparse.cusparseCreateCsr;
import static jcuda.jcusparse.JCusparse.cusparseCreateDnMat;
import static jcuda.jcusparse.JCusparse.cusparseCreateDnVec;
import static jcuda.jcusparse.JCusparse.cusparseCreateMatDescr;
import static jcuda.jcusparse.JCusparse.cusparseCsrSetPointers;
import static jcuda.jcusparse.JCusparse.cusparseDenseToSparse_analysis;
import static jcuda.jcusparse.JCusparse.cusparseDenseToSparse_bufferSize;
import static jcuda.jcusparse.JCusparse.cusparseDenseToSparse_convert;
import static jcuda.jcusparse.JCusparse.cusparseDestroy;
import static jcuda.jcusparse.JCusparse.cusparseDestroyMatDescr;
import static jcuda.jcusparse.JCusparse.cusparseDestroySpMat;
import static jcuda.jcusparse.JCusparse.cusparseDnVecSetValues;
import static jcuda.jcusparse.JCusparse.cusparseGetMatIndexBase;
import static jcuda.jcusparse.JCusparse.cusparseGetStream;
import static jcuda.jcusparse.JCusparse.cusparseSetMatIndexBase;
import static jcuda.jcusparse.JCusparse.cusparseSetStream;
import static jcuda.jcusparse.JCusparse.cusparseSpGEMM_compute;
import static jcuda.jcusparse.JCusparse.cusparseSpGEMM_copy;
import static jcuda.jcusparse.JCusparse.cusparseSpGEMM_createDescr;
import static jcuda.jcusparse.JCusparse.cusparseSpGEMM_destroyDescr;
import static jcuda.jcusparse.JCusparse.cusparseSpGEMM_workEstimation;
import static jcuda.jcusparse.JCusparse.cusparseSpMV;
import static jcuda.jcusparse.JCusparse.cusparseSpMV_bufferSize;
import static jcuda.jcusparse.JCusparse.cusparseSpMatGetSize;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static jcuda.jcusparse.cusparseOrder.CUSPARSE_ORDER_COL;
import static jcuda.runtime.JCuda.cudaStreamCreate;

import dev.reprise.suite.Needs;
import dev.reprise.suite.Steps;
import jcuda.Pointer;
import jcuda.jcusparse.cusparseConstSpMatDescr;
import jcuda.jcusparse.cusparseDnMatDescr;
import jcuda.jcusparse.cusparseDnVecDescr;
import jcuda.jcusparse.cusparseHandle;
import jcuda.jcusparse.cusparseMatDescr;
import jcuda.jcusparse.cusparseSpGEMMDescr;
import jcuda.jcusparse.cusparseSpMatDescr;
import jcuda.runtime.cudaStream_t;

/** cuSPARSE's handle and descriptors, one of them the result of a conversion. An analysis is refused while it lives. */
@Needs(gpu = true, ownJcuda = true)
public final class Sparse {
    private static final Pointer ONE = Pointer.to(new float[] {1});
    private static final int INDEX = CUSPARSE_INDEX_32I;

    private Sparse() {}

    public static void main(String[] args) throws Exception {
        cusparseHandle handle = new cusparseHandle();
        ok(cusparseCreate(handle));
        cudaStream_t stream = new cudaStream_t();
        ok(cudaStreamCreate(stream));
        ok(cusparseSetStream(handle, stream));
        cusparseMatDescr general = new cusparseMatDescr();
        ok(cusparseCreateMatDescr(general));
        ok(cusparseSetMatIndexBase(general, 1));
        cusparseDnMatDescr dense = new cusparseDnMatDescr();
        ok(cusparseCreateDnMat(dense, 3, 3, 3, floats(1, 0, 2, 0, 3, 0, 4, 0, 0), CUDA_R_32F, CUSPARSE_ORDER_COL));
        cusparseSpMatDescr sparse = new cusparseSpMatDescr();
        Pointer offsets = floats(new float[4]);
        ok(cusparseCreateCsr(sparse, 3, 3, 0, offsets, new Pointer(), new Pointer(), INDEX, INDEX, 0, CUDA_R_32F));
        long[] bytes = new long[1];
        ok(cusparseDenseToSparse_bufferSize(handle, dense.asConst(), sparse, 0, bytes));
        Pointer buffer = room(bytes);
        ok(cusparseDenseToSparse_analysis(handle, dense.asConst(), sparse, 0, buffer));
        Steps.refused("cusparseDenseToSparse_analysis");

        ok(cusparseCsrSetPointers(sparse, offsets, floats(new float[4]), floats(new float[4])));
        ok(cusparseDenseToSparse_convert(handle, dense.asConst(), sparse, 0, buffer));
        cusparseDnVecDescr x = new cusparseDnVecDescr();
        cusparseDnVecDescr y = new cusparseDnVecDescr();
        Pointer result = floats(0, 0, 0);
        ok(cusparseCreateDnVec(x, 3, result, CUDA_R_32F));
        ok(cusparseDnVecSetValues(x, floats(1, 2, 3)));
        ok(cusparseCreateDnVec(y, 3, result, CUDA_R_32F));
        ok(cusparseSpMV_bufferSize(handle, 0, ONE, sparse.asConst(), x.asConst(), ONE, y, CUDA_R_32F, 0, bytes));
        buffer = room(bytes);
        ok(cusparseSpMV(handle, 0, ONE, sparse.asConst(), x.asConst(), ONE, y, CUDA_R_32F, 0, buffer));
        cusparseSpGEMMDescr analysis = new cusparseSpGEMMDescr();
        ok(cusparseSpGEMM_createDescr(analysis));
        cusparseSpMatDescr square = square(handle, sparse, analysis);
        Steps.refused("cusparseSpGEMM_createDescr");

        show("destroyed nothing", cusparseDestroyMatDescr(new cusparseMatDescr()));
        ok(cusparseSpGEMM_destroyDescr(analysis));
        for (int round = 0; round < 2; round++) {
            Steps.cut();
            ok(cusparseSpMV(handle, 0, ONE, sparse.asConst(), x.asConst(), ONE, y, CUDA_R_32F, 0, buffer));
            show("product", read(result, 3));
        }
        ok(cusparseSpMV_bufferSize(handle, 0, ONE, square.asConst(), x.asConst(), ONE, y, CUDA_R_32F, 0, bytes));
        ok(cusparseSpMV(handle, 0, ONE, square.asConst(), x.asConst(), ONE, y, CUDA_R_32F, 0, room(bytes)));
        show("with the square", read(result, 3));
        long[] entries = new long[1];
        ok(cusparseSpMatGetSize(sparse.asConst(), new long[1], new long[1], entries));
        cudaStream_t found = new cudaStream_t();
        ok(cusparseGetStream(handle, found));
        show(
                "entries",
                entries[0] + ", base: " + cusparseGetMatIndexBase(general) + ", that stream: " + found.equals(stream));
        show(
                "destroyed",
                cusparseDestroySpMat(sparse.asConst()) + " " + cusparseDestroyMatDescr(general) + " "
                        + cusparseDestroy(handle));
    }

    private static cusparseSpMatDescr square(
            cusparseHandle handle, cusparseSpMatDescr matrix, cusparseSpGEMMDescr analysis) {
        cusparseConstSpMatDescr factor = matrix.asConst();
        Pointer zero = Pointer.to(new float[] {0});
        Pointer offsets = floats(new float[4]);
        cusparseSpMatDescr square = new cusparseSpMatDescr();
        ok(cusparseCreateCsr(square, 3, 3, 0, offsets, new Pointer(), new Pointer(), INDEX, INDEX, 0, CUDA_R_32F));
        long[] bytes = new long[1];
        // Each is called for the size of its buffer first.
        for (int pass = 0; pass < 2; pass++) {
            Pointer buffer = pass == 0 ? new Pointer() : room(bytes);
            ok(cusparseSpGEMM_workEstimation(
                    handle, 0, 0, ONE, factor, factor, zero, square, CUDA_R_32F, 0, analysis, bytes, buffer));
        }
        for (int pass = 0; pass < 2; pass++) {
            Pointer buffer = pass == 0 ? new Pointer() : room(bytes);
            ok(cusparseSpGEMM_compute(
                    handle, 0, 0, ONE, factor, factor, zero, square, CUDA_R_32F, 0, analysis, bytes, buffer));
        }
        ok(cusparseCsrSetPointers(square, offsets, floats(new float[9]), floats(new float[9])));
        ok(cusparseSpGEMM_copy(handle, 0, 0, ONE, factor, factor, zero, square, CUDA_R_32F, 0, analysis));
        return square;
    }

    private static Pointer room(long[] bytes) {
        return floats(new float[(int) bytes[0] / Float.BYTES + 1]);
    }
}
