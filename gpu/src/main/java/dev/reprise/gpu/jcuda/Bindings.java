package dev.reprise.gpu.jcuda;

import java.util.Set;

/** The names of JCuda's parts. */
public final class Bindings {
    /** The classes with native methods, each with the native library that it loads. */
    private static final String[][] NATIVES = {
        {"jcuda.driver.JCudaDriver", "JCudaDriver"},
        {"jcuda.runtime.JCuda", "JCudaRuntime"},
        {"jcuda.nvrtc.JNvrtc", "JNvrtc"},
        {"jcuda.nvptxcompiler.JNvPTXCompiler", "JNvPTXCompiler"},
        {"jcuda.jcublas.JCublas", "JCublas"},
        {"jcuda.jcublas.JCublas2", "JCublas2"},
        {"jcuda.jcufft.JCufft", "JCufft"},
        {"jcuda.jcurand.JCurand", "JCurand"},
        {"jcuda.jcusparse.JCusparse", "JCusparse"},
        {"jcuda.jcusolver.JCusolver", "JCusolver"},
        {"jcuda.jcusolver.JCusolverDn", "JCusolver"},
        {"jcuda.jcusolver.JCusolverRf", "JCusolver"},
        {"jcuda.jcusolver.JCusolverSp", "JCusolver"},
        {"jcuda.jcudnn.JCudnn", "JCudnn"},
    };

    private static final Set<String> HANDLES = Set.of(
            "jcuda.driver.CUcontext",
            "jcuda.driver.CUmodule",
            "jcuda.driver.CUfunction",
            "jcuda.driver.CUstream",
            "jcuda.driver.CUevent",
            "jcuda.driver.CUarray",
            "jcuda.driver.CUmipmappedArray",
            "jcuda.driver.CUtexref",
            "jcuda.driver.CUsurfref",
            "jcuda.driver.CUgraph",
            "jcuda.driver.CUgraphNode",
            "jcuda.driver.CUgraphExec",
            "jcuda.driver.CUlinkState",
            "jcuda.driver.CUmemoryPool",
            "jcuda.runtime.cudaArray",
            "jcuda.runtime.cudaMipmappedArray",
            "jcuda.runtime.cudaStream_t",
            "jcuda.runtime.cudaEvent_t",
            "jcuda.nvrtc.nvrtcProgram",
            "jcuda.nvptxcompiler.nvPTXCompilerHandle",
            "jcuda.jcublas.cublasHandle",
            "jcuda.jcurand.curandGenerator",
            "jcuda.jcusparse.cusparseHandle",
            "jcuda.jcusparse.cusparseMatDescr",
            "jcuda.jcusparse.cusparseSpVecDescr",
            "jcuda.jcusparse.cusparseConstSpVecDescr",
            "jcuda.jcusparse.cusparseDnVecDescr",
            "jcuda.jcusparse.cusparseConstDnVecDescr",
            "jcuda.jcusparse.cusparseSpMatDescr",
            "jcuda.jcusparse.cusparseConstSpMatDescr",
            "jcuda.jcusparse.cusparseDnMatDescr",
            "jcuda.jcusparse.cusparseConstDnMatDescr");

    private Bindings() {}

    /** Whether a class's initialiser loads a native library or makes a logger. */
    public static boolean isBinding(String className) {
        return className.equals("jcuda.LibUtils") || hasNatives(className);
    }

    /** Whether this file is the native half of a class whose calls are intercepted. */
    public static boolean isLibrary(String path) {
        String file = path.substring(path.lastIndexOf('/') + 1);
        for (String[] binding : NATIVES) {
            if (file.startsWith("lib" + binding[1] + "-")) {
                return true;
            }
        }
        return false;
    }

    static boolean hasNatives(String className) {
        for (String[] binding : NATIVES) {
            if (binding[0].equals(className)) {
                return true;
            }
        }
        return false;
    }

    /** Whether objects of this class hold a stable handle. */
    public static boolean isHandle(String className) {
        return HANDLES.contains(className);
    }
}
