package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Texels.FLOAT;
import static dev.reprise.suite.programs.Texels.INT;
import static dev.reprise.suite.programs.Texels.array;
import static dev.reprise.suite.programs.Texels.describe;
import static dev.reprise.suite.programs.Texels.whole;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_BC1_UNORM;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_BC7_UNORM;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_HALF;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SIGNED_INT16;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SIGNED_INT8;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SNORM_INT16X2;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNORM_INT8X4;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT16;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT32;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT8;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_CUBEMAP;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_LAYERED;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_SURFACE_LDST;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_TEXTURE_GATHER;
import static jcuda.driver.JCudaDriver.cuArrayCreate;
import static jcuda.driver.JCudaDriver.cuArrayDestroy;
import static jcuda.driver.JCudaDriver.cuMemcpy3DAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyAtoA;
import static jcuda.driver.JCudaDriver.cuMemcpyAtoD;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoA;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoA;
import static jcuda.driver.JCudaDriver.cuStreamCreate;

import dev.reprise.suite.Steps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jcuda.Pointer;
import jcuda.driver.CUDA_ARRAY_DESCRIPTOR;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUarray;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;

/** Arrays of every shape and ordinary format keep their contents and their handles. */
public final class ArrayShapes {
    private ArrayShapes() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        List<CUarray> arrays = new ArrayList<>();
        for (int format : new int[] {
            CU_AD_FORMAT_UNSIGNED_INT8, CU_AD_FORMAT_UNSIGNED_INT16, CU_AD_FORMAT_UNSIGNED_INT32,
                    CU_AD_FORMAT_SIGNED_INT8,
            CU_AD_FORMAT_SIGNED_INT16, INT, CU_AD_FORMAT_HALF, FLOAT
        }) {
            arrays.add(array(7, 3, 0, format, 1 << arrays.size() % 3, 0));
        }
        arrays.add(array(5, 5, 0, CU_AD_FORMAT_UNORM_INT8X4, 4, 0));
        arrays.add(array(5, 5, 0, CU_AD_FORMAT_SNORM_INT16X2, 2, 0));
        arrays.add(array(33, 0, 0, INT, 1, 0));
        arrays.add(array(9, 0, 4, INT, 2, CUDA_ARRAY3D_LAYERED));
        arrays.add(array(9, 5, 3, FLOAT, 1, CUDA_ARRAY3D_LAYERED | CUDA_ARRAY3D_SURFACE_LDST));
        arrays.add(array(8, 8, 6, FLOAT, 1, CUDA_ARRAY3D_CUBEMAP));
        arrays.add(array(4, 4, 12, FLOAT, 4, CUDA_ARRAY3D_CUBEMAP | CUDA_ARRAY3D_LAYERED));
        arrays.add(array(6, 6, 0, FLOAT, 1, CUDA_ARRAY3D_TEXTURE_GATHER));
        // These span several of the pipeline's chunks, which end in the middle of a row.
        arrays.add(array(3001, 1499, 0, CU_AD_FORMAT_UNSIGNED_INT8, 1, 0));
        arrays.add(array(101, 103, 57, INT, 4, 0));
        arrays.add(array(1204, 3604, 0, CU_AD_FORMAT_BC7_UNORM, 4, 0));
        arrays.add(array(12, 8, 3, CU_AD_FORMAT_BC1_UNORM, 4, 0));
        CUarray first = arrays.get(0);
        Map<CUarray, String> names = new HashMap<>(Map.of(first, "found"));
        String text = first.toString();
        Steps.cut();

        arrays.forEach(array -> show("restored", describe(array)));
        show("handle", names.get(first) + ", the same: " + text.equals(first.toString()));
        ok(cuArrayDestroy(arrays.remove(18)));
        ok(cuArrayDestroy(arrays.remove(17)));
        ok(cuArrayDestroy(arrays.remove(16)));
        ok(cuArrayDestroy(arrays.remove(3)));
        CUDA_ARRAY_DESCRIPTOR flat = new CUDA_ARRAY_DESCRIPTOR();
        flat.Width = 16;
        flat.Format = INT;
        flat.NumChannels = 1;
        CUarray line = new CUarray();
        ok(cuArrayCreate(line, flat));
        arrays.add(line);
        ok(cuMemcpyDtoA(line, 0, Cuda.counting(16), 64));
        ok(cuMemcpyAtoA(line, 8, arrays.get(9), 16, 12));
        ok(cuMemcpyHtoA(line, 60, Pointer.to(new int[] {-1}), 4));
        CUstream stream = new CUstream();
        ok(cuStreamCreate(stream, 0));
        CUDA_MEMCPY3D part = whole(arrays.get(11));
        part.srcArray = arrays.get(12);
        part.srcZ = part.dstY = 1;
        part.dstXInBytes = 8;
        part.WidthInBytes = 20;
        part.Height = part.Depth = 2;
        ok(cuMemcpy3DAsync(part, stream));
        Steps.cut();

        arrays.forEach(array -> show("changed", describe(array)));
        CUdeviceptr memory = Cuda.counting(16);
        ok(cuMemcpyAtoD(memory, line, 4, 60));
        show("line", Arrays.toString(Cuda.download(memory, 16)));
    }
}
