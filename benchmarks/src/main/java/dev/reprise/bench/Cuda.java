package dev.reprise.bench;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.ptr.IntByReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The driver calls that the benchmark makes itself. */
final class Cuda {
    private final NativeLibrary library;

    private Cuda(NativeLibrary library) {
        this.library = library;
    }

    static Cuda start() {
        try {
            Cuda cuda = new Cuda(NativeLibrary.getInstance("libcuda.so.1"));
            cuda.call("cuInit", 0);
            return cuda;
        } catch (UnsatisfiedLinkError e) {
            throw new BenchmarkException(
                    "Cannot load libcuda.so.1. The benchmark needs an NVIDIA GPU; see --emulator in --help.", e);
        }
    }

    /** The first GPU, which the solver uses, and the driver's version. */
    String describe() throws IOException {
        IntByReference device = new IntByReference();
        call("cuDeviceGet", device, 0);
        byte[] name = new byte[256];
        call("cuDeviceGetName", name, name.length, device.getValue());
        Path file = Path.of("/proc/driver/nvidia/version");
        Matcher version = Pattern.compile("\\d+(\\.\\d+)+").matcher(Files.exists(file) ? Files.readString(file) : "");
        return Native.toString(name) + ", driver " + (version.find() ? version.group() : "unknown");
    }

    /** Blocks the process's CUDA calls, and moves its device state into its host memory. */
    void suspend(int pid) {
        call("cuCheckpointProcessLock", pid, defaults());
        call("cuCheckpointProcessCheckpoint", pid, defaults());
    }

    void resume(int pid) {
        call("cuCheckpointProcessRestore", pid, defaults());
        call("cuCheckpointProcessUnlock", pid, defaults());
    }

    /** Each checkpoint call takes a struct of 64 bytes, in which zero is the default. */
    private static long[] defaults() {
        return new long[8];
    }

    private void call(String name, Object... arguments) {
        Function function;
        try {
            function = library.getFunction(name);
        } catch (UnsatisfiedLinkError e) {
            throw new BenchmarkException("The driver lacks " + name + ". The peer needs driver 570 or later.", e);
        }
        int error = function.invokeInt(arguments);
        if (error != 0) {
            throw new BenchmarkException(name + " failed with CUDA error " + error + ".");
        }
    }
}
