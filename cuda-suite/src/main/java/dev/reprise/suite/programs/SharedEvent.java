package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.counting;
import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuIpcGetEventHandle;

import dev.reprise.suite.Needs;
import dev.reprise.suite.Steps;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUevent_flags;
import jcuda.driver.CUipcEventHandle;

/** An event that other processes can open is refused from then on, and the program carries on. */
@Needs(gpu = true)
public final class SharedEvent {
    private SharedEvent() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        CUdeviceptr values = counting(8);
        CUevent event = new CUevent();
        ok(cuEventCreate(event, CUevent_flags.CU_EVENT_INTERPROCESS | CUevent_flags.CU_EVENT_DISABLE_TIMING));
        Steps.cut();

        show("shared", cuIpcGetEventHandle(new CUipcEventHandle(), event));
        Steps.refused("cuIpcGetEventHandle");
        show("values", digest(values, 8));
    }
}
