package dev.reprise.bench.programs;

import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/** Holds so many small {@code objects}, nodes of a {@code list} or bytes in {@code arrays}, and prints their sum. */
public final class Holding {
    private static final int ARRAYS = 8;

    private record Particle(int id, double mass) {}

    private Holding() {}

    public static void main(String[] args) throws InterruptedException {
        int amount = Integer.parseInt(args[1]);
        LongSupplier sum =
                switch (args[0]) {
                    case "objects" -> objects(amount);
                    case "list" -> list(amount);
                    default -> arrays(amount);
                };
        while (true) {
            System.out.println(sum.getAsLong());
            Thread.sleep(200);
        }
    }

    private static LongSupplier objects(int count) {
        Particle[] particles = new Particle[count];
        Arrays.setAll(particles, id -> new Particle(id, Math.sqrt(id)));
        return () -> Arrays.stream(particles)
                .mapToLong(particle -> particle.id() + (long) particle.mass())
                .sum();
    }

    /** Its elements are cached boxes, so the nodes are all that there is. */
    @SuppressWarnings("JdkObsolete") // Its depth is what is measured.
    private static LongSupplier list(int nodes) {
        List<Integer> list = new LinkedList<>();
        for (int i = 0; i < nodes; i++) {
            list.add(i % 100);
        }
        return () -> {
            long sum = 0;
            for (int element : list) {
                sum = 31 * sum + element;
            }
            return sum;
        };
    }

    /** Random, so that they do not compress. */
    private static LongSupplier arrays(int bytes) {
        SplittableRandom random = new SplittableRandom(1);
        long[][] arrays = new long[ARRAYS][bytes / ARRAYS / Long.BYTES];
        for (long[] array : arrays) {
            Arrays.setAll(array, i -> random.nextLong());
        }
        return () -> Arrays.stream(arrays).flatMapToLong(Arrays::stream).sum();
    }
}
