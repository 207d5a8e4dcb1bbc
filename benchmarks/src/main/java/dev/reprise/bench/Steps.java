package dev.reprise.bench;

import java.util.Arrays;
import java.util.List;

/** What the times of consecutive step lines show. */
final class Steps {
    private Steps() {}

    static double perSecond(List<Line> steps) {
        long nanos = steps.get(steps.size() - 1).seenAt() - steps.get(0).seenAt();
        return (steps.size() - 1) * 1e9 / nanos;
    }

    /** How much longer than a usual step the longest one took, of those that ended after {@code since}. */
    static double pause(List<Line> steps, long since) {
        double[] gaps = new double[steps.size() - 1];
        int before = 0;
        for (int i = 0; i < gaps.length; i++) {
            long end = steps.get(i + 1).seenAt();
            gaps[i] = (double) (end - steps.get(i).seenAt());
            if (end - since <= 0) {
                before++;
            }
        }
        double longest = Arrays.stream(gaps, before, gaps.length).max().orElseThrow();
        return longest - Results.median(Arrays.copyOf(gaps, before));
    }
}
