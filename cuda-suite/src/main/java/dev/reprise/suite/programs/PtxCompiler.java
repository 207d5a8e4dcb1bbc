package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.image;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerCompile;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerCreate;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerDestroy;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetCompiledProgram;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetCompiledProgramSize;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetErrorLog;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetInfoLog;

import dev.reprise.suite.Needs;
import dev.reprise.suite.Steps;
import java.util.Arrays;
import jcuda.nvptxcompiler.nvPTXCompilerHandle;

/** The PTX compiler's programs: new, compiled and rejected. It needs no GPU. */
@Needs(ownJcuda = true)
public final class PtxCompiler {
    private static final String[] OPTIONS = {"--gpu-name=sm_80", "--verbose"};

    private PtxCompiler() {}

    public static void main(String[] args) throws Exception {
        nvPTXCompilerHandle waiting = create(image("common.ptx"));
        nvPTXCompilerHandle compiled = create(image("common.ptx"));
        nvPTXCompilerHandle rejected = create(".version 7.0\n.target sm_75\nnonsense\0".getBytes(UTF_8));
        show("compiled", nvPTXCompilerCompile(compiled, 2, OPTIONS) + " " + nvPTXCompilerCompile(rejected, 2, OPTIONS));
        String before = outputs(compiled) + outputs(rejected);
        Steps.cut();

        show("compiled later", nvPTXCompilerCompile(waiting, 2, OPTIONS));
        show("to the same", Arrays.equals(cubin(waiting), cubin(compiled)));
        Steps.cut();

        show("outputs kept", before.equals(outputs(compiled) + outputs(rejected)));
        show("error", outputs(rejected).contains("nonsense"));
        show("destroyed", nvPTXCompilerDestroy(compiled) + ", cleared: " + compiled.equals(new nvPTXCompilerHandle()));
    }

    private static nvPTXCompilerHandle create(byte[] ptx) {
        nvPTXCompilerHandle compiler = new nvPTXCompilerHandle();
        ok(nvPTXCompilerCreate(compiler, ptx.length, ptx));
        return compiler;
    }

    private static byte[] cubin(nvPTXCompilerHandle compiler) {
        long[] size = new long[1];
        if (nvPTXCompilerGetCompiledProgramSize(compiler, size) != 0) {
            return new byte[0];
        }
        byte[] cubin = new byte[(int) size[0]];
        ok(nvPTXCompilerGetCompiledProgram(compiler, cubin));
        return cubin;
    }

    private static String outputs(nvPTXCompilerHandle compiler) {
        byte[] errors = new byte[4096];
        byte[] information = new byte[4096];
        ok(nvPTXCompilerGetErrorLog(compiler, errors));
        ok(nvPTXCompilerGetInfoLog(compiler, information));
        return Arrays.toString(cubin(compiler)) + new String(errors, UTF_8) + new String(information, UTF_8);
    }
}
