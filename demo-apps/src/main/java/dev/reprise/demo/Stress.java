package dev.reprise.demo;

import static dev.reprise.demo.Device.u64;
import static jcuda.driver.JCudaDriver.cuMemGetInfo;
import static jcuda.driver.JCudaDriver.cuMemsetD32;

import java.util.Arrays;
import java.util.List;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUdeviceptr;

/**
 * Two threads keep rewriting memory of every kind, as the system properties say; docs/demos.md lists them. A thread
 * prints a digest of its memory and ends once {@code STRESS_END} is in the environment, which a restore can bring about.
 * Or the arguments list, for each thread, the rounds after which it prints one.
 */
public final class Stress {
    private static final int THREADS = 2;

    /** Enough to use the restored streams and events, and too few to overwrite much. */
    private static final int LAST_ROUNDS = 2;

    private final Device device = new Device("stress.ptx");

    private Stress() {}

    public static void main(String[] args) throws InterruptedException {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        new Stress().run(List.of(args));
    }

    private void run(List<String> rounds) throws InterruptedException {
        long bytes = Long.getLong("bytes", 1 << 20);
        Thread[] threads = new Thread[THREADS];
        for (int i = 0; i < THREADS; i++) {
            int id = i;
            long seed = Long.getLong("seed", 1) * THREADS + id;
            Stirrer stirrer = new Stirrer(device, seed, bytes / THREADS, Long.getLong("arrayBytes", 1 << 20) / THREADS);
            threads[i] = new Thread(() -> {
                device.makeCurrent();
                if (rounds.isEmpty()) {
                    runUntilTold(id, stirrer);
                } else {
                    runThrough(id, stirrer, rounds.get(id));
                }
            });
        }
        long fillerWords = fillerWords();
        CUdeviceptr filler = device.allocate(fillerWords);
        cuMemsetD32(filler, 0, fillerWords);
        System.out.println("Stress: " + fillerWords * Sizeof.INT + " bytes of filler");
        Arrays.stream(threads).forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        long wrong = device.reduce(device.kernel("countNonzero"), fillerWords, Pointer.to(filler), u64(fillerWords));
        System.out.println("filler " + (wrong == 0 ? "exact" : "has " + wrong + " wrong words"));
    }

    /** As many as leave the property's bytes free. */
    private static long fillerWords() {
        long[] free = new long[1];
        cuMemGetInfo(free, new long[1]);
        return Math.max(1, (free[0] - Long.getLong("spareBytes", free[0])) / Sizeof.INT);
    }

    private void runUntilTold(int id, Stirrer stirrer) {
        for (int left = LAST_ROUNDS; left > 0; left -= System.getenv("STRESS_END") == null ? 0 : 1) {
            stirrer.runRound();
        }
        report(id, stirrer);
    }

    private void runThrough(int id, Stirrer stirrer, String rounds) {
        for (String round : rounds.split(",", -1)) {
            while (stirrer.round() < Long.parseLong(round)) {
                stirrer.runRound();
            }
            report(id, stirrer);
        }
    }

    /** One thread at a time, as the device has one place for a checksum. */
    private synchronized void report(int id, Stirrer stirrer) {
        System.out.println("thread " + id + " round " + stirrer.round() + " " + stirrer.digest());
    }
}
