package dev.reprise.programs;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Rewrites one of its blocks at each step, for ever. Whenever {@code RUN} in its environment is new, it checks every
 * byte against what the number of steps implies.
 */
public final class Tumbling {
    private static final int BLOCKS = 24;
    private static final int WORDS = 1 << 17;

    private Tumbling() {}

    public static void main(String[] args) throws InterruptedException {
        long[][] blocks = new long[BLOCKS][];
        Arrays.setAll(blocks, block -> contents(-1 - block));
        String run = "";
        for (int step = 0; ; step++) {
            if (!run.equals(System.getenv("RUN"))) {
                run = System.getenv("RUN");
                System.out.println(Arrays.deepEquals(blocks, after(step)) ? "exact" : "wrong");
            }
            blocks[blockOf(step)] = contents(step);
            Thread.sleep(20);
        }
    }

    private static long[][] after(int steps) {
        int[] seeds = IntStream.range(0, BLOCKS).map(block -> -1 - block).toArray();
        IntStream.range(0, steps).forEach(step -> seeds[blockOf(step)] = step);
        return IntStream.of(seeds).mapToObj(Tumbling::contents).toArray(long[][]::new);
    }

    private static int blockOf(int step) {
        return new SplittableRandom(step).nextInt(BLOCKS);
    }

    private static long[] contents(int seed) {
        long[] words = new long[WORDS];
        SplittableRandom random = new SplittableRandom(seed);
        for (int i = 0; i < WORDS; i++) {
            words[i] = random.nextLong();
        }
        return words;
    }
}
