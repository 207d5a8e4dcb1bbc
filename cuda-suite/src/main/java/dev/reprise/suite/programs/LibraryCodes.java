package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.image;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Floats.floats;
import static jcuda.driver.CUjitInputType.CU_JIT_INPUT_PTX;
import static jcuda.driver.CUstreamAttrID.CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY;
import static jcuda.driver.JCudaDriver.cuFuncSetBlockShape;
import static jcuda.driver.JCudaDriver.cuLinkAddData;
import static jcuda.driver.JCudaDriver.cuLinkAddFile;
import static jcuda.driver.JCudaDriver.cuLinkComplete;
import static jcuda.driver.JCudaDriver.cuLinkCreate;
import static jcuda.driver.JCudaDriver.cuLinkDestroy;
import static jcuda.driver.JCudaDriver.cuParamSetSize;
import static jcuda.driver.JCudaDriver.cuParamSeti;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamSetAttribute;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasGetVector;
import static jcuda.jcublas.JCublas2.cublasSetAtomicsMode;
import static jcuda.jcublas.JCublas2.cublasSetMathMode;
import static jcuda.jcublas.JCublas2.cublasSetPointerMode;
import static jcuda.jcublas.JCublas2.cublasSetSmCountTarget;
import static jcuda.jcublas.JCublas2.cublasSetVector;
import static jcuda.jcublas.JCublas2.cublasSetWorkspace;
import static jcuda.jcublas.JCublas2.cublasSscal;

import dev.reprise.suite.Steps;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUlinkState;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamAttrValue;
import jcuda.driver.JITOptions;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.cublasHandle;

/** The codes of valid and invalid calls of cuBLAS, the linker and the small settings, before and after a cut. */
public final class LibraryCodes {
    private LibraryCodes() {}

    public static void main(String[] args) throws Exception {
        cublasHandle handle = new cublasHandle();
        ok(cublasCreate(handle));
        Pointer values = floats(1, 2, 3, 4);
        CUfunction stir = Cuda.stir();
        CUstream stream = new CUstream();
        ok(cuStreamCreate(stream, 0));
        CUlinkState link = new CUlinkState();
        ok(cuLinkCreate(new JITOptions(), link));
        for (int round = 0; round < 2; round++) {
            handles(handle, values);
            legacy(values);
            settings(stir, stream);
            show("no such file", cuLinkAddFile(link, CU_JIT_INPUT_PTX, "missing.ptx", null));
            show("not PTX", cuLinkAddData(link, CU_JIT_INPUT_PTX, Pointer.to(new byte[] {'x', 0}), 2, "x", null));
            JCublas.cublasSgemv('n', 2, 2, 1, values, 1, values, 1, 0, values, 1);
            if (round == 0) {
                Steps.cut();
            }
            show("a routine's error", JCublas.cublasGetError() + ", then " + JCublas.cublasGetError());
        }
        byte[] ptx = image("common.ptx");
        for (int round = 0; round < 2; round++) {
            show(
                    "link",
                    cuLinkAddData(link, CU_JIT_INPUT_PTX, Pointer.to(ptx), ptx.length, "x", null) + " "
                            + cuLinkComplete(link, new Pointer(), null));
        }
        show("destroyed", cublasDestroy(handle) + " " + cuLinkDestroy(link));
    }

    private static void handles(cublasHandle handle, Pointer values) {
        Pointer one = Pointer.to(new float[] {1});
        show(
                "no handle",
                cublasSetPointerMode(new cublasHandle(), 0) + " " + cublasDestroy(new cublasHandle()) + " "
                        + cublasSscal(new cublasHandle(), 4, one, values, 1));
        show(
                "no such mode",
                cublasSetPointerMode(handle, 9) + " " + cublasSetAtomicsMode(handle, 9) + " "
                        + cublasSetMathMode(handle, 9));
        show(
                "multiprocessors",
                cublasSetSmCountTarget(handle, -1) + " " + cublasSetSmCountTarget(handle, 1 << 20) + " "
                        + cublasSetSmCountTarget(handle, 0));
        show(
                "workspace",
                cublasSetWorkspace(handle, values.withByteOffset(4), 8) + " "
                        + cublasSetWorkspace(handle, new Pointer(), 0));
        show("routines", cublasSscal(handle, 0, one, values, 1) + " " + cublasSscal(handle, 4, one, values, 1));
        show(
                "transfers",
                cublasSetVector(1, 4, one, 0, values, 1) + " " + cublasSetVector(1, 0, one, 1, values, 1) + " "
                        + cublasGetVector(0, 4, values, 1, one, 1) + " "
                        + cublasGetVector(1, 4, new Pointer(), 1, one, 1));
    }

    private static void legacy(Pointer values) {
        Pointer memory = new Pointer();
        show(
                "nothing",
                JCublas.cublasAlloc(0, 4, memory) + " " + JCublas.cublasAlloc(4, -1, memory) + " "
                        + JCublas.cublasGetError());
        show(
                "a failure, then none",
                JCublas.cublasAlloc(0, 4, memory) + " " + JCublas.cublasAlloc(4, 4, memory) + " "
                        + JCublas.cublasGetError());
        show(
                "frees",
                JCublas.cublasFree(new Pointer()) + " " + JCublas.cublasFree(memory) + " "
                        + JCublas.cublasFree(values.withByteOffset(4)) + " " + JCublas.cublasGetError());
    }

    @SuppressWarnings("deprecation") // They are what it is about.
    private static void settings(CUfunction stir, CUstream stream) {
        show(
                "block shapes",
                cuFuncSetBlockShape(stir, 0, 1, 1) + " " + cuFuncSetBlockShape(stir, 2048, 1, 1) + " "
                        + cuFuncSetBlockShape(stir, 4, 1, 1));
        show(
                "parameters",
                cuParamSeti(stir, 1 << 20, 1) + " " + cuParamSetSize(stir, 1 << 20) + " " + cuParamSeti(stir, 0, 1));
        CUstreamAttrValue value = new CUstreamAttrValue();
        value.syncPolicy = 99;
        show("no such policy", cuStreamSetAttribute(stream, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, value));
    }
}
