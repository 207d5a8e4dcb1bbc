package dev.reprise.bench.programs;

import java.lang.management.ManagementFactory;

/** Prints each step's result, which is the same at every step, and the CPU time that it took. */
final class Meter {
    private static long lastLap;

    private Meter() {}

    /** The calling thread's alone, so that neither the JIT's nor other processes' work counts. */
    static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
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
