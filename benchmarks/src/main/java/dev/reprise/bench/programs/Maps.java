package dev.reprise.bench.programs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The JDK's collections, with keys of the program's own: counts a walk's cells, then sorts and bins them. */
public final class Maps {
    private record Cell(int x, int y) {}

    private Maps() {}

    public static void main(String[] args) {
        while (true) {
            Meter.lap(rank(walk()));
        }
    }

    private static Map<Cell, Integer> walk() {
        Map<Cell, Integer> visits = new HashMap<>();
        long seed = 1;
        for (int i = 0; i < 50_000; i++) {
            seed = seed * 6364136223846793005L + 1442695040888963407L;
            visits.merge(new Cell((int) (seed >>> 58), (int) (seed >>> 53) % 32), 1, Integer::sum);
        }
        return visits;
    }

    private static long rank(Map<Cell, Integer> visits) {
        List<Map.Entry<Cell, Integer>> cells = new ArrayList<>(visits.entrySet());
        cells.sort(Comparator.comparingInt(Map.Entry::getValue));
        TreeMap<Integer, Long> bins = new TreeMap<>();
        cells.forEach(cell -> bins.merge(cell.getValue(), (long) cell.getKey().x(), Long::sum));
        return bins.hashCode();
    }
}
