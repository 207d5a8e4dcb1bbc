package dev.reprise.gpu.jcuda;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;

/**
 * The program's numbers for its GPUs, against this process's. They differ only after a restore on a machine that lacks a
 * number that the program uses, which then trades places with one that it does not use.
 */
public final class Ordinals {
    /** Written before the program runs. */
    private final Map<Integer, Integer> swaps = new HashMap<>();

    private int highest = -1;

    /** There must be at least as many visible as used. */
    public void fit(SortedSet<Integer> used, int visible) {
        int spare = 0;
        for (int missing : used.tailSet(visible)) {
            while (used.contains(spare)) {
                spare++;
            }
            swaps.put(missing, spare);
            swaps.put(spare++, missing);
            highest = missing;
        }
    }

    public boolean isIdentity() {
        return highest < 0;
    }

    /** Either way round. */
    public int swap(int ordinal) {
        return swaps.getOrDefault(ordinal, ordinal);
    }

    /** How many devices the program is told of. */
    int count(int visible) {
        return Math.max(visible, highest + 1);
    }
}
