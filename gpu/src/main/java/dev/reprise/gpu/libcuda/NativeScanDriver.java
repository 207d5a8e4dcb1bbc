package dev.reprise.gpu.libcuda;

import static dev.reprise.gpu.libcuda.NativeDriver.check;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import dev.reprise.cuda.Driver;
import dev.reprise.cuda.ScanDriver;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Runs {@code scan.cu}. */
final class NativeScanDriver implements ScanDriver {
    // As in the kernel.
    private static final int THREADS = 256;
    private static final int CHUNKS_PER_BLOCK = 4;
    private static final int INPUT_PTX = 1;

    private final Driver driver;

    NativeScanDriver(Driver driver) {
        this.driver = driver;
    }

    /** The symbols of {@code libcuda} that a restore does without. */
    private static final class Lib {
        static {
            NativeDriver.bind(Lib.class);
        }

        static native int cuLinkCreate_v2(int count, long options, long values, long[] link);

        static native int cuLinkAddData_v2(
                long link, int type, byte[] data, long bytes, long name, int count, long options, long values);

        static native int cuLinkComplete(long link, long[] cubin, long[] bytes);

        static native int cuLinkDestroy(long link);

        static native int cuLaunchKernel(
                long function,
                int gridX,
                int gridY,
                int gridZ,
                int blockX,
                int blockY,
                int blockZ,
                int sharedBytes,
                long stream,
                long[] parameters,
                long extra);
    }

    @Override
    public long load(byte[] image) {
        return driver.moduleGetFunction(driver.moduleLoadData(image), "scan");
    }

    /** Loading the PTX itself would hold up the program's calls while it compiles. */
    @Override
    public byte[] compile() {
        byte[] ptx = (ptx() + '\0').getBytes(US_ASCII);
        long[] link = new long[1];
        check("cuLinkCreate", Lib.cuLinkCreate_v2(0, 0, 0, link));
        try {
            long[] cubin = new long[1];
            long[] bytes = new long[1];
            check("cuLinkAddData", Lib.cuLinkAddData_v2(link[0], INPUT_PTX, ptx, ptx.length, 0, 0, 0, 0));
            check("cuLinkComplete", Lib.cuLinkComplete(link[0], cubin, bytes));
            return new Pointer(cubin[0]).getByteArray(0, (int) bytes[0]);
        } finally {
            Lib.cuLinkDestroy(link[0]);
        }
    }

    private static String ptx() {
        try (InputStream in = Objects.requireNonNull(NativeScanDriver.class.getResourceAsStream("scan.ptx"))) {
            return new String(in.readAllBytes(), US_ASCII);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void scanAsync(long kernel, long addresses, int count, long key, long digests, long copies, long stream) {
        long[] values = {addresses, count, key, digests, copies};
        try (Memory memory = new Memory((long) values.length * Long.BYTES)) {
            memory.write(0, values, 0, values.length);
            long[] parameters = new long[values.length];
            for (int i = 0; i < values.length; i++) {
                parameters[i] = Pointer.nativeValue(memory) + (long) i * Long.BYTES;
            }
            int blocks = (count + CHUNKS_PER_BLOCK - 1) / CHUNKS_PER_BLOCK;
            check("cuLaunchKernel", Lib.cuLaunchKernel(kernel, blocks, 1, 1, THREADS, 1, 1, 0, stream, parameters, 0));
        }
    }

    @Override
    public void setAsync(long address, long bytes, long pattern, long stream) {
        int low = (int) pattern;
        int high = (int) (pattern >>> Integer.SIZE);
        check("cuMemsetD32Async", LibCuda.cuMemsetD32Async(address, low, bytes / Integer.BYTES, stream));
        if (high != low) {
            check(
                    "cuMemsetD2D32Async",
                    LibCuda.cuMemsetD2D32Async(
                            address + Integer.BYTES, Long.BYTES, high, 1, bytes / Long.BYTES, stream));
        }
    }
}
