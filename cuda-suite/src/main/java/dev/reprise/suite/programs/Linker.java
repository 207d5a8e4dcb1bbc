package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.counting;
import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.function;
import static dev.reprise.suite.programs.Cuda.image;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jcuda.driver.CUjitInputType.CU_JIT_INPUT_PTX;
import static jcuda.driver.JCudaDriver.cuLinkAddData;
import static jcuda.driver.JCudaDriver.cuLinkAddFile;
import static jcuda.driver.JCudaDriver.cuLinkComplete;
import static jcuda.driver.JCudaDriver.cuLinkCreate;
import static jcuda.driver.JCudaDriver.cuLinkDestroy;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataEx;

import dev.reprise.suite.Steps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUjit_option;
import jcuda.driver.CUlinkState;
import jcuda.driver.CUmodule;
import jcuda.driver.JITOptions;

/** A link is cut between its inputs, and then between its image and the module. */
public final class Linker {
    private static final int COUNT = 32;
    private static final String HEAD = ".version 7.0\n.target sm_75\n.address_size 64\n";
    private static final String CALLEE = HEAD + """
            .visible .func twist(.param .b64 where)
            {
                .reg .b64 %at;
                .reg .b32 %value;
                ld.param.b64 %at, [where];
                ld.b32 %value, [%at];
                mad.lo.u32 %value, %value, 31, 7;
                st.b32 [%at], %value;
                ret;
            }
            """;
    private static final String CALLER = HEAD + """
            .extern .func twist(.param .b64 where);
            .visible .entry twistFirst(.param .b64 values)
            {
                .reg .b64 %at;
                .param .b64 argument;
                ld.param.b64 %at, [values];
                st.param.b64 [argument], %at;
                call twist, (argument);
                ret;
            }
            """;

    private Linker() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        CUdeviceptr values = counting(COUNT);
        JITOptions options = new JITOptions();
        options.putInt(CUjit_option.CU_JIT_MAX_REGISTERS, 32);
        CUlinkState link = new CUlinkState();
        ok(cuLinkCreate(options, link));
        Path file = Files.writeString(Path.of("callee.ptx"), CALLEE);
        ok(cuLinkAddFile(link, CU_JIT_INPUT_PTX, file.toString(), null));
        Files.delete(file);
        byte[] caller = (CALLER + "\0").getBytes(UTF_8);
        ok(cuLinkAddData(link, CU_JIT_INPUT_PTX, Pointer.to(caller), caller.length, "caller", new JITOptions()));
        Arrays.fill(caller, (byte) 0);
        Steps.cut();

        byte[] common = image("common.ptx");
        ok(cuLinkAddData(link, CU_JIT_INPUT_PTX, Pointer.to(common), common.length, "common", null));
        Pointer linked = new Pointer();
        ok(cuLinkComplete(link, linked, new long[1]));
        Steps.cut();

        CUmodule module = new CUmodule();
        ok(cuModuleLoadDataEx(module, linked, 0, new int[0], Pointer.to(new int[0])));
        ok(cuLinkDestroy(link));
        launch(function(module, "twistFirst"), 1, null, values);
        Steps.cut();

        launch(function(module, "stir"), COUNT, null, values, 3);
        show("values", digest(values, COUNT));
    }
}
