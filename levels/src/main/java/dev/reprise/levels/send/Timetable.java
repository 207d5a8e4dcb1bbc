package dev.reprise.levels.send;

import dev.reprise.levels.Policy;
import dev.reprise.levels.format.Edition;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** When one sender is to copy what: by its level's cadence, again after a failure, and at once for a job that is leaving. */
final class Timetable {
    private static final long FIRST_RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long LAST_RETRY_NANOS = TimeUnit.SECONDS.toNanos(8);

    /** A peer may come back empty, and nothing else would show that before the next snapshot. */
    private static final long CHECK_NANOS = TimeUnit.SECONDS.toNanos(15);

    private final Policy policy;
    private final boolean checksAgain;

    /** The last that enough of the level's nodes got, and when that began. */
    private @Nullable Edition copied;

    private long copiedAt;
    private Outbox.State tried = new Outbox.State(null, null, false);
    private long triedAt;

    /** 0 if all is well. */
    private long retryNanos;

    private long restNanos;
    private long outdated;

    Timetable(Policy policy, boolean checksAgain) {
        this.policy = policy;
        this.checksAgain = checksAgain;
    }

    synchronized boolean isNewestDue(Outbox.State now) {
        Parcel newest = now.newest();
        long since = System.nanoTime() - triedAt;
        // A job's last snapshot must not wait behind the one before.
        if (newest == null || (now.isLeaving() && now.draft() != null)) {
            return false;
        } else if (since < restNanos && !now.isLeaving() && (newest == tried.newest() || !hasLastTried())) {
            return false;
        } else if (newest != tried.newest()) {
            return retryNanos > 0 || wants(newest.edition.number(), now);
        } else if (retryNanos > 0) {
            return since >= retryNanos || !isSettled(now);
        }
        return checksAgain && since >= CHECK_NANOS && !now.isLeaving();
    }

    /** Not while the level is in trouble, which the draft's pieces would only run into. */
    synchronized boolean isDraftDue(Outbox.State now) {
        Parcel newest = now.newest();
        return retryNanos == 0 && wants(newest == null ? 1 : newest.edition.number() + 1, now);
    }

    private boolean wants(long number, Outbox.State now) {
        return copied == null
                || now.isLeaving()
                || copied.number() <= outdated
                || (number - copied.number() >= policy.everySnapshots()
                        && System.nanoTime() - copiedAt >= policy.everyTime().toNanos());
    }

    /** Whether the level has it, or there is none. */
    synchronized boolean has(@Nullable Parcel parcel) {
        return parcel == null || parcel.edition.equals(copied);
    }

    /** Whether the level has the newest edition, or has failed to take it; for a job that is leaving, since then. */
    synchronized boolean isSettled(Outbox.State now) {
        return tried.newest() == now.newest() && (has(now.newest()) || tried.isLeaving() == now.isLeaving());
    }

    synchronized void copied(Parcel parcel, long startNanos) {
        copiedAt = has(parcel) ? copiedAt : startNanos;
        copied = parcel.edition;
    }

    synchronized boolean hasLastTried() {
        return has(tried.newest());
    }

    synchronized void outdate(long number) {
        outdated = number;
    }

    /**
     * @param isWell every node has it
     * @param restNanos if not, the least time until a try that would be like this one
     */
    synchronized void tried(Outbox.State state, boolean isWell, long restNanos) {
        this.restNanos = restNanos;
        retryNanos = isWell ? 0 : Math.max(FIRST_RETRY_NANOS, Math.min(LAST_RETRY_NANOS, 2 * retryNanos));
        triedAt = System.nanoTime();
        tried = state;
    }
}
