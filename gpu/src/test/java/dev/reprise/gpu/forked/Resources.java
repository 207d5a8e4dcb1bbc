package dev.reprise.gpu.forked;

import static jcuda.driver.JCudaDriver.*;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import jcuda.Pointer;
import jcuda.driver.*;

/** One of each thing that is saved, in two contexts, with work still in flight. */
public final class Resources extends Scenario {
    final CUcontext lower = new CUcontext();
    final CUcontext upper = new CUcontext();
    final CUmodule fromFile = new CUmodule();
    final CUmodule fromBytes = new CUmodule();
    final CUmodule withOptions = new CUmodule();
    final CUmodule withJitOptions = new CUmodule();
    final CUfunction add = new CUfunction();
    final CUstream stream = new CUstream();
    final CUevent start = new CUevent();
    final CUevent end = new CUevent();
    final CUevent unused = new CUevent();
    final CUdeviceptr other = new CUdeviceptr();
    final CUdeviceptr small = new CUdeviceptr();
    final CUdeviceptr large = new CUdeviceptr();
    final CUdeviceptr elapsed = new CUdeviceptr();

    @Override
    void before() throws Exception {
        cuCtxCreate(lower, 0, device());
        cuMemAlloc(other, 4);
        cuMemsetD32(other, 77, 1);
        cuCtxCreate(upper, CUctx_flags.CU_CTX_SCHED_BLOCKING_SYNC, device());
        cuCtxSetLimit(CUlimit.CU_LIMIT_STACK_SIZE, 4096);
        cuCtxSetLimit(CUlimit.CU_LIMIT_STACK_SIZE, 2048);
        cuCtxSetCacheConfig(CUfunc_cache.CU_FUNC_CACHE_PREFER_L1);

        byte[] image = ptx("add");
        Path file = Files.write(Files.createTempFile("add", ".ptx"), image);
        cuModuleLoad(fromFile, file.toString());
        Files.delete(file);
        cuModuleLoadData(fromBytes, image);
        ByteBuffer direct = ByteBuffer.allocateDirect(image.length + 8).put(8, image);
        int[] options = {CUjit_option.CU_JIT_MAX_REGISTERS};
        cuModuleLoadDataEx(withOptions, Pointer.to(direct).withByteOffset(8), 1, options, Pointer.to(new long[] {32}));
        JITOptions jit = new JITOptions();
        jit.putInt(CUjit_option.CU_JIT_OPTIMIZATION_LEVEL, 1);
        cuModuleLoadDataJIT(withJitOptions, Pointer.to(image), jit);
        cuModuleGetFunction(add, fromFile, "add");
        cuFuncSetAttribute(add, CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 20_000);

        cuStreamCreateWithPriority(stream, CUstream_flags.CU_STREAM_NON_BLOCKING, -1);
        cuEventCreate(start, 0);
        cuEventCreate(end, 0);
        cuEventCreate(unused, 0);
        cuMemAlloc(small, 100);
        cuMemAlloc(large, 3 << 20);
        cuMemAlloc(elapsed, 4);
        cuEventRecord(start, stream);
        cuEventSynchronize(start);
        Thread.sleep(20);
        cuEventRecord(end, stream);
        cuEventSynchronize(end);
        cuMemcpyHtoD(elapsed, Pointer.to(new float[] {millis(start, end)}), 4);
        cuCtxSynchronize();
        cuMemsetD32Async(small, 1, 25, stream);
        cuMemsetD32Async(large, 9, 3 << 18, stream);
        add(add, stream, small, 10);
    }

    @Override
    void after() {
        show("current", current().equals(upper));
        int[] value = new int[1];
        long[] size = new long[1];
        cuCtxGetFlags(value);
        show("flags", value[0] & CUctx_flags.CU_CTX_SCHED_MASK);
        cuCtxGetLimit(size, CUlimit.CU_LIMIT_STACK_SIZE);
        show("stack", size[0]);
        cuCtxGetCacheConfig(value);
        show("cache", value[0]);
        cuFuncGetAttribute(value, CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, add);
        show("attribute", value[0]);
        cuStreamGetPriority(stream, value);
        show("priority", value[0]);
        cuStreamGetFlags(stream, value);
        show("stream flags", value[0]);

        CUcontext context = new CUcontext();
        cuStreamGetCtx(stream, context);
        show("stream's context", context.equals(upper));
        CUmodule module = new CUmodule();
        cuFuncGetModule(module, add);
        show("function's module", module.equals(fromFile));
        CUfunction again = new CUfunction();
        cuModuleGetFunction(again, fromFile, "add");
        show("same function", again.equals(add));

        add(add, stream, small, 100);
        for (CUmodule each : new CUmodule[] {fromBytes, withOptions, withJitOptions}) {
            cuModuleGetFunction(again, each, "add");
            add(again, stream, small, 1000);
            cuStreamSynchronize(stream);
            cuModuleUnload(each);
        }
        show("small", read(small));
        show("large", read(large.withByteOffset((3 << 20) - 4)));
        events();

        cuCtxPopCurrent(context);
        show("popped", context.equals(upper));
        show("below", current().equals(lower));
        show("other", read(other));
        cuCtxDestroy(upper);
        cuCtxDestroy(lower);
        show("none left", current().equals(new CUcontext()));
    }

    private void events() {
        float original = Float.intBitsToFloat(read(elapsed));
        show("complete", outcome(() -> cuEventQuery(end)));
        show("same elapsed", Math.abs(millis(start, end) - original) <= original / 1000);
        show("never recorded", outcome(() -> millis(start, unused)));
        cuEventRecord(unused, stream);
        cuEventSynchronize(unused);
        show("in order", millis(start, unused) > millis(end, unused) && millis(unused, end) <= 0);
        cuEventRecord(start, stream);
        cuEventSynchronize(start);
        show("recorded anew", millis(unused, start) >= 0);
    }

    private static float millis(CUevent from, CUevent to) {
        float[] millis = new float[1];
        cuEventElapsedTime(millis, from, to);
        return millis[0];
    }
}
