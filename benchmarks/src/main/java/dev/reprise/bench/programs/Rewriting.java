package dev.reprise.bench.programs;

import java.io.File;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Holds so many random bytes, and rewrites them all whenever a file has grown. It then prints the longest time, in
 * milliseconds, for which it was held up since the last rewrite.
 */
public final class Rewriting {
    private static final int ARRAY_BYTES = 16 << 20;

    private Rewriting() {}

    public static void main(String[] args) throws InterruptedException {
        long[][] arrays = new long[(int) (Long.parseLong(args[0]) / ARRAY_BYTES)][ARRAY_BYTES / Long.BYTES];
        File signal = new File(args[1]);
        SplittableRandom random = new SplittableRandom(1);
        for (long rewrites = 0, longest = 0; ; rewrites++) {
            for (long[] array : arrays) {
                Arrays.setAll(array, i -> random.nextLong());
            }
            System.out.println(longest / 1e6);
            longest = 0;
            for (long last = System.nanoTime(), now; signal.length() <= rewrites; last = now) {
                Thread.sleep(2);
                now = System.nanoTime();
                longest = Math.max(longest, now - last);
            }
        }
    }
}
