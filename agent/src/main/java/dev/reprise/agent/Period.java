package dev.reprise.agent;

import dev.reprise.agent.job.Options;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The time from the end of one checkpoint to the start of the next that nobody asked for. */
final class Period {
    /** Until one has been measured. */
    private static final double ASSUMED_PAUSE_SECONDS = 0.01;
    /** Writing in the background takes processors and storage from the job, so it gets a fifth of the time at most. */
    private static final int LEAST_COMMITS = 4;

    private static final double LEAST_SECONDS = 1;

    private final Options options;
    private double pauseSeconds = ASSUMED_PAUSE_SECONDS;
    private double commitSeconds;

    Period(Options options) {
        this.options = options;
    }

    /** Each checkpoint counts for as much as all before it. */
    void measured(Duration pause, Duration commit) {
        double weight = commitSeconds == 0 ? 1 : 0.5;
        pauseSeconds += weight * (seconds(pause) - pauseSeconds);
        commitSeconds += weight * (seconds(commit) - commitSeconds);
    }

    /** Null for never. */
    @Nullable
    Duration next() {
        if (!options.isIntervalAuto()) {
            return options.interval();
        }
        // The job also runs while the rest of a checkpoint is written.
        double best = daly(pauseSeconds, seconds(options.mtbf())) - (commitSeconds - pauseSeconds);
        double seconds = Math.max(best, Math.max(LEAST_SECONDS, LEAST_COMMITS * commitSeconds));
        return Duration.ofMillis(Math.round(seconds * 1000));
    }

    /** Daly's estimate of the computing time between checkpoints that loses the least to them and to failures. */
    static double daly(double cost, double mtbf) {
        double ratio = cost / (2 * mtbf);
        return ratio >= 1 ? mtbf : Math.sqrt(2 * cost * mtbf) * (1 + Math.sqrt(ratio) / 3 + ratio / 9) - cost;
    }

    private static double seconds(Duration time) {
        return time.toNanos() / 1e9;
    }
}
