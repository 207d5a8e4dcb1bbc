package dev.reprise.bench.programs;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Prints each step's result, which is the same at every step, and the CPU time that it took. */
final class Meter {
    /** Finding it runs streams and maps, which would enter the JIT's profiles of the code that is measured. */
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private static long lastLap;

    private Meter() {}

    /** The calling thread's alone, so that neither the JIT's nor other processes' work counts. */
    static long cpuNanos() {
        return THREADS.getCurrentThreadCpuTime();
    }

    static void lap(long result) {
        lap(result, 0);
    }

    static void lap(long result, long otherThreadsNanos) {
        long nanos = cpuNanos() - lastLap + otherThreadsNanos;
        System.out.println(result + " " + nanos);
        lastLap = cpuNanos();
    }
}
