package dev.reprise.bench;

import com.sun.jna.LastErrorException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Facts about this machine and its processes. */
final class Host {
    /** Jobs run on the same JDK as the benchmark. */
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private Host() {}

    static List<String> describe() throws IOException {
        return List.of(
                "Host: %s, %d cores, %d GiB, Linux %s"
                        .formatted(
                                field("/proc/cpuinfo", "model name").orElse(System.getProperty("os.arch")),
                                Runtime.getRuntime().availableProcessors(),
                                bytes("/proc/meminfo", "MemTotal") >> 30,
                                System.getProperty("os.version")),
                "JDK: " + System.getProperty("java.vendor") + " " + Runtime.version());
    }

    /** Also holds the driver open from now on, which makes CUDA start faster in all other processes. */
    static List<String> describeWithGpu(boolean isEmulated) throws IOException {
        List<String> platform = new ArrayList<>(describe());
        platform.add("GPU: " + (isEmulated ? "the emulator" : Cuda.start().describe()));
        return platform;
    }

    /** A process's peak resident bytes, or 0 once it has ended. */
    static long peakMemory(long pid) {
        try {
            return bytes("/proc/" + pid + "/status", "VmHWM");
        } catch (IOException ended) {
            return 0;
        }
    }

    /** The CPU time that a JVM's present compiler threads have had. */
    static long compilerNanos(long pid) throws IOException {
        long nanos = 0;
        for (Path thread : threadsOf(pid)) {
            try {
                if (Files.readString(thread.resolve("comm")).contains("Compiler")) {
                    nanos += Long.parseLong(
                            Files.readString(thread.resolve("schedstat")).split(" ", 2)[0]);
                }
            } catch (IOException ended) {
                // The JVM ends compiler threads that it no longer needs.
            }
        }
        return nanos;
    }

    /** Confines a process's present threads to one core. */
    static void pin(long pid, int core) throws IOException {
        BitSet cores = new BitSet();
        cores.set(core);
        long[] mask = cores.toLongArray();
        for (Path thread : threadsOf(pid)) {
            try {
                int id = Integer.parseInt(thread.getFileName().toString());
                Libc.INSTANCE.sched_setaffinity(id, (long) Long.BYTES * mask.length, mask);
            } catch (LastErrorException e) {
                if (Files.exists(thread)) {
                    throw e;
                }
            }
        }
    }

    private static List<Path> threadsOf(long pid) throws IOException {
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + pid + "/task"))) {
            return threads.toList();
        }
    }

    private static long bytes(String file, String name) throws IOException {
        return Long.parseLong(field(file, name).orElse("0").replace(" kB", "")) << 10;
    }

    private static Optional<String> field(String file, String name) throws IOException {
        return Files.readAllLines(Path.of(file)).stream()
                .filter(line -> line.startsWith(name))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst();
    }
}
