package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Floats.floats;
import static dev.reprise.suite.programs.Floats.read;
import static jcuda.jcufft.JCufft.CUFFT_FORWARD;
import static jcuda.jcufft.JCufft.cufftCreate;
import static jcuda.jcufft.JCufft.cufftDestroy;
import static jcuda.jcufft.JCufft.cufftExecC2C;
import static jcuda.jcufft.JCufft.cufftMakePlanMany64;
import static jcuda.jcufft.JCufft.cufftPlan1d;
import static jcuda.jcufft.JCufft.cufftSetAutoAllocation;
import static jcuda.jcufft.JCufft.cufftSetStream;
import static jcuda.jcufft.JCufft.cufftSetWorkArea;
import static jcuda.jcufft.cufftType.CUFFT_C2C;
import static jcuda.runtime.JCuda.cudaStreamCreate;

import dev.reprise.suite.Needs;
import dev.reprise.suite.Steps;
import jcuda.Pointer;
import jcuda.jcufft.cufftHandle;
import jcuda.runtime.cudaStream_t;

/** cuFFT's plans, made in one call or in several. */
@Needs(gpu = true, ownJcuda = true)
public final class Transforms {
    private Transforms() {}

    public static void main(String[] args) throws Exception {
        Pointer values = floats(1, 0, 2, 0, 3, 0, 4, 0);
        cufftHandle discarded = new cufftHandle();
        cufftHandle simple = new cufftHandle();
        cufftHandle staged = new cufftHandle();
        ok(cufftPlan1d(discarded, 8, CUFFT_C2C, 1));
        ok(cufftPlan1d(simple, 4, CUFFT_C2C, 1));
        ok(cufftCreate(staged));
        ok(cufftSetAutoAllocation(staged, 0));
        long[] bytes = new long[1];
        long[] size = {2};
        ok(cufftMakePlanMany64(staged, 1, size, size, 1, 2, size, 1, 2, CUFFT_C2C, 2, bytes));
        size[0] = 0;
        ok(cufftSetWorkArea(staged, floats(new float[(int) bytes[0] + 1])));
        cudaStream_t stream = new cudaStream_t();
        ok(cudaStreamCreate(stream));
        ok(cufftSetStream(staged, stream));
        ok(cufftDestroy(discarded));
        Steps.cut();

        ok(cufftExecC2C(simple, values, values, CUFFT_FORWARD));
        show("one of four", read(values, 8));
        ok(cufftDestroy(simple));
        Steps.cut();

        ok(cufftExecC2C(staged, values, values, CUFFT_FORWARD));
        show("two of two", read(values, 8));
        show("destroyed", cufftDestroy(staged));
    }
}
