package dev.reprise.bench.programs;

/** Tight loops in the very frame that a restore rebuilds: a random walk, and a stencil over short rows. */
public final class Loops {
    private static final int SIDE = 32;

    private Loops() {}

    public static void main(String[] args) {
        while (true) {
            double[][] grid = new double[SIDE][SIDE];
            long seed = 1;
            for (int i = 0; i < 1_000_000; i++) {
                seed = seed * 6364136223846793005L + 1442695040888963407L;
                grid[(int) (seed >>> 59)][(int) (seed >>> 54) % SIDE] += (seed >>> 11) * 0x1p-53;
            }
            for (int sweep = 0; sweep < 500; sweep++) {
                for (int y = 1; y < SIDE - 1; y++) {
                    for (int x = 1; x < SIDE - 1; x++) {
                        grid[y][x] = (grid[y - 1][x] + grid[y + 1][x] + grid[y][x - 1] + grid[y][x + 1]) / 4;
                    }
                }
            }
            Meter.lap(Double.doubleToLongBits(grid[SIDE / 2][SIDE / 2]));
        }
    }
}
