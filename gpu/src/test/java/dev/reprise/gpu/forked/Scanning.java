package dev.reprise.gpu.forked;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.ScanDriver;
import dev.reprise.gpu.jcuda.Pointers;
import dev.reprise.seam.Scannable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;

/** Runs the PTX of Reprise's kernel, and the emulator's stand-in for it, on the same chunks. */
public final class Scanning extends Scenario {
    private static final int CHUNK = Scannable.CHUNK_BYTES;
    private static final int COUNT = 5;

    @Override
    void before() throws IOException {
        cuCtxCreate(new CUcontext(), 0, device());
        CUdeviceptr key = upload(random(Scannable.KEY_BYTES, 2));
        byte[] noise = random(CHUNK, 1);
        ByteBuffer pattern = ByteBuffer.allocate(CHUNK);
        while (pattern.hasRemaining()) {
            pattern.putLong(0x0102030405060708L);
        }
        long[] addresses = {
            Pointers.address(upload(noise)),
            0,
            Pointers.address(upload(pattern.array())),
            Pointers.address(upload(pattern.put(CHUNK - 1, (byte) 9).array())),
            Pointers.address(upload(noise))
        };
        CUdeviceptr table = allocate(COUNT * Long.BYTES);
        cuMemcpyHtoD(table, Pointer.to(addresses), COUNT * Long.BYTES);

        CUdeviceptr digests = allocate(COUNT * Scannable.DIGEST_BYTES);
        CUdeviceptr copies = allocate(COUNT * CHUNK);
        Pointer parameters = Pointer.to(
                Pointer.to(table),
                Pointer.to(new long[] {COUNT}),
                Pointer.to(key),
                Pointer.to(digests),
                Pointer.to(copies));
        cuLaunchKernel(kernel(), 2, 1, 1, 256, 1, 1, 0, null, parameters, null);
        long[] interpreted = download(digests, COUNT * Scannable.DIGEST_BYTES);

        CUdeviceptr otherDigests = allocate(COUNT * Scannable.DIGEST_BYTES);
        CUdeviceptr otherCopies = allocate(COUNT * CHUNK);
        ScanDriver driver = ServiceLoader.load(Driver.class).iterator().next().scans();
        driver.scanAsync(
                driver.load(driver.compile()),
                Pointers.address(table),
                COUNT,
                Pointers.address(key),
                Pointers.address(otherDigests),
                Pointers.address(otherCopies),
                0);

        show("same digests", Arrays.equals(interpreted, download(otherDigests, COUNT * Scannable.DIGEST_BYTES)));
        show("same copies", Arrays.equals(download(copies, COUNT * CHUNK), download(otherCopies, COUNT * CHUNK)));
        show("sum", Long.toHexString(interpreted[0] + interpreted[1] + interpreted[2] + interpreted[3]));
        show("pattern", Long.toHexString(interpreted[10]));
        show(
                "tags",
                IntStream.range(0, COUNT)
                        .mapToObj(i -> Long.toHexString(interpreted[5 * i + 4]))
                        .toList());
    }

    @Override
    void after() {}

    private static CUfunction kernel() throws IOException {
        try (InputStream ptx = Scanning.class.getResourceAsStream("/dev/reprise/gpu/libcuda/scan.ptx")) {
            byte[] text = ptx.readAllBytes();
            CUmodule module = new CUmodule();
            cuModuleLoadData(module, Arrays.copyOf(text, text.length + 1));
            CUfunction kernel = new CUfunction();
            cuModuleGetFunction(kernel, module, "scan");
            return kernel;
        }
    }

    private static byte[] random(int size, long seed) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    private static CUdeviceptr allocate(int bytes) {
        CUdeviceptr memory = new CUdeviceptr();
        cuMemAlloc(memory, bytes);
        cuMemsetD32(memory, 7, bytes / Integer.BYTES);
        return memory;
    }

    private static CUdeviceptr upload(byte[] bytes) {
        CUdeviceptr memory = allocate(bytes.length);
        cuMemcpyHtoD(memory, Pointer.to(bytes), bytes.length);
        return memory;
    }

    private static long[] download(CUdeviceptr memory, int bytes) {
        long[] words = new long[bytes / Long.BYTES];
        cuMemcpyDtoH(Pointer.to(words), memory, bytes);
        return words;
    }
}
