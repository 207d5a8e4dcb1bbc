package dev.reprise.gpu.forked;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuLinkComplete;
import static jcuda.driver.JCudaDriver.cuLinkCreate;
import static jcuda.driver.JCudaDriver.cuLinkDestroy;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuParamSeti;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasSetMathMode;
import static jcuda.jcublas.JCublas2.cublasSetStream;

import java.io.IOException;
import java.util.Arrays;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUfunction;
import jcuda.driver.CUlinkState;
import jcuda.driver.CUmodule;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;

/** Changes settings, and makes and destroys handles, over and over. Shows how many objects there are to save. */
public final class Settings extends Scenario {
    final CUfunction add = new CUfunction();
    final cublasHandle kept = new cublasHandle();

    @Override
    void before() throws IOException {
        JCublas2.setExceptionsEnabled(true);
        cuCtxCreate(new CUcontext(), 0, device());
        CUmodule module = new CUmodule();
        cuModuleLoadData(module, ptx("add"));
        cuModuleGetFunction(add, module, "add");
        show("unused", count(Harness.GPU.objects()));
        cublasCreate(kept);
    }

    @Override
    void after() {
        churn(1);
        long once = count(Harness.GPU.objects());
        churn(1000);
        show("in use", once > 0);
        show("added", count(Harness.GPU.objects()) - once);
    }

    @SuppressWarnings("deprecation") // Old programs use it.
    private void churn(int rounds) {
        for (int i = 0; i < rounds; i++) {
            cuParamSeti(add, 8, i);
            cublasSetMathMode(kept, i % 2);
            cublasSetStream(kept, null);
            cublasHandle passing = new cublasHandle();
            cublasCreate(passing);
            cublasSetMathMode(passing, 1);
            cublasDestroy(passing);
            CUlinkState link = new CUlinkState();
            cuLinkCreate(null, link);
            cuLinkComplete(link, new Pointer(), null);
            cuLinkDestroy(link);
        }
    }

    private static long count(Object saved) {
        return saved instanceof Object[] all
                ? Arrays.stream(all).mapToLong(Settings::count).sum()
                : 1;
    }
}
