package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.counting;
import static dev.reprise.suite.programs.Cuda.download;
import static dev.reprise.suite.programs.Cuda.function;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.nvrtc.JNvrtc.nvrtcAddNameExpression;
import static jcuda.nvrtc.JNvrtc.nvrtcCompileProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcCreateProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcDestroyProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcGetLoweredName;
import static jcuda.nvrtc.JNvrtc.nvrtcGetPTX;
import static jcuda.nvrtc.JNvrtc.nvrtcGetProgramLog;

import dev.reprise.suite.Needs;
import dev.reprise.suite.Steps;
import java.nio.file.Files;
import java.nio.file.Path;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmodule;
import jcuda.nvrtc.nvrtcProgram;

/** NVRTC's programs keep their outputs, even when a header is gone. */
@Needs(gpu = true)
public final class Nvrtc {
    private static final int COUNT = 32;
    private static final String NAME = "add<STEP>";
    private static final String SOURCE = """
            #include "step.h"
            template <int N> __global__ void add(int *values) { values[threadIdx.x] += N; }
            """;

    private Nvrtc() {}

    public static void main(String[] args) throws Exception {
        Path header = Files.writeString(Path.of("step.h"), "#define STEP 5\n");
        nvrtcProgram compiled = new nvrtcProgram();
        ok(nvrtcCreateProgram(compiled, SOURCE, "add.cu", 0, null, null));
        ok(nvrtcAddNameExpression(compiled, NAME));
        ok(nvrtcCompileProgram(compiled, 1, new String[] {"-I."}));
        Files.delete(header);
        nvrtcProgram waiting = new nvrtcProgram();
        ok(nvrtcCreateProgram(waiting, SOURCE, null, 1, new String[] {"#define STEP 7\n"}, new String[] {"step.h"}));
        ok(nvrtcAddNameExpression(waiting, NAME));
        nvrtcProgram rejected = new nvrtcProgram();
        ok(nvrtcCreateProgram(rejected, "nonsense", "bad.cu", 0, null, null));
        show("rejected", nvrtcCompileProgram(rejected, 0, null));
        Steps.cut();

        ok(nvrtcCompileProgram(waiting, 0, null));
        Steps.cut();

        String[] log = new String[1];
        ok(nvrtcGetProgramLog(rejected, log));
        show("log", log[0].contains("bad.cu(1): error"));
        show("too late", nvrtcAddNameExpression(compiled, "add<1>"));
        Cuda.context();
        CUdeviceptr values = counting(COUNT);
        run(compiled, values);
        run(waiting, values);
        show("first value", download(values, 1)[0]);
        show(
                "destroyed",
                nvrtcDestroyProgram(waiting) + " " + nvrtcDestroyProgram(waiting) + " "
                        + nvrtcDestroyProgram(compiled));
    }

    private static void run(nvrtcProgram program, CUdeviceptr values) {
        String[] ptx = new String[1];
        String[] name = new String[1];
        ok(nvrtcGetPTX(program, ptx));
        ok(nvrtcGetLoweredName(program, NAME, name));
        CUmodule module = new CUmodule();
        ok(cuModuleLoadData(module, ptx[0]));
        show("kernel", name[0]);
        launch(function(module, name[0]), COUNT, null, values);
    }
}
