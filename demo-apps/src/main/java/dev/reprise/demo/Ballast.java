package dev.reprise.demo;

import java.util.Arrays;
import java.util.SplittableRandom;

/** The Java heap of a {@link Workload}: small objects, and large arrays that do not compress. */
final class Ballast {
    private static final int ARRAYS = 8;

    private record Item(int id, long weight) {}

    private final SplittableRandom random = new SplittableRandom(1);
    private final Item[] items;
    private final long[][] arrays;
    private long expected;

    Ballast(int objects, long arrayBytes) {
        items = new Item[objects];
        Arrays.setAll(items, id -> new Item(id, random.nextLong()));
        arrays = new long[ARRAYS][Math.toIntExact(arrayBytes / ARRAYS / Long.BYTES)];
        expected = checksumOfItems();
        for (long[] array : arrays) {
            rewrite(array, 0, array.length);
        }
    }

    /** Rewrites a hundredth of each array. */
    void change() {
        for (long[] array : arrays) {
            int length = array.length / 100;
            rewrite(array, random.nextInt(array.length - length + 1), length);
        }
    }

    boolean isIntact() {
        long sum = checksumOfItems();
        for (long[] array : arrays) {
            for (int i = 0; i < array.length; i++) {
                sum += weighted(i, array[i]);
            }
        }
        return sum == expected;
    }

    private void rewrite(long[] array, int from, int length) {
        for (int i = from; i < from + length; i++) {
            long value = random.nextLong();
            expected += weighted(i, value - array[i]);
            array[i] = value;
        }
    }

    private long checksumOfItems() {
        long sum = 0;
        for (int i = 0; i < items.length; i++) {
            sum += weighted(i, items[i].id() + items[i].weight());
        }
        return sum;
    }

    /** The factor is odd, so no change of one value is lost. */
    private static long weighted(int place, long value) {
        return (2L * place + 1) * value;
    }
}
