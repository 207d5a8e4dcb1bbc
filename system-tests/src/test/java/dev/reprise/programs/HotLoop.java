package dev.reprise.programs;

/** Is cut in compiled code, while objects and a lock that escape analysis can remove are live. */
public final class HotLoop {
    private static final int STEPS_PER_LINE = 3_000_017;

    private static long steps;

    record Vector(double x, double y) {}

    static final class Counter {
        int value;
    }

    static double draw(long seed) {
        if (++steps % STEPS_PER_LINE == 0) {
            Steps.print(seed);
        }
        return (seed >>> 40) * 0x1p-24;
    }

    static double kick(long seed, float damping) {
        Vector position = new Vector(seed & 0xFF, damping);
        Counter lock = new Counter();
        double noise;
        synchronized (lock) {
            lock.value = (int) seed;
            noise = draw(seed);
        }
        return position.x() * noise + position.y() + lock.value % 7;
    }

    public static void main(String[] args) {
        long seed = 1;
        for (int i = 0; i < 5 * STEPS_PER_LINE; i++) {
            seed = seed * 6364136223846793005L + Double.doubleToRawLongBits(kick(seed, i * 1e-7f));
        }
        System.out.println(seed);
    }
}
