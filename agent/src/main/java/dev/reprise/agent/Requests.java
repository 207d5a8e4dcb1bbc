package dev.reprise.agent;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The requests for a checkpoint that none has begun to serve. One checkpoint serves all that are waiting. */
final class Requests {
    static final int TERM_STATUS = 143;

    private final List<Consumer<Outcome>> waiting = new ArrayList<>();
    private boolean isTerminating;
    private long termNanos;
    private boolean exitsOnTerm;

    synchronized void add(Consumer<Outcome> whenDone) {
        waiting.add(whenDone);
        notifyAll();
    }

    synchronized void terminate() {
        if (exitsOnTerm) {
            Runtime.getRuntime().halt(TERM_STATUS);
        }
        termNanos = isTerminating ? termNanos : System.nanoTime();
        isTerminating = true;
        notifyAll();
    }

    /** For a restore: until the job moves, the snapshot that it comes from is its checkpoint. */
    synchronized void exitOnTermUntilStarted() {
        exitsOnTerm = true;
    }

    synchronized void started() {
        exitsOnTerm = false;
    }

    synchronized boolean isTerminating() {
        return isTerminating;
    }

    /** When the first TERM came. */
    synchronized long termNanos() {
        return termNanos;
    }

    /** Waits until there is a request, or the interval has passed. */
    synchronized void await(@Nullable Duration interval) throws InterruptedException {
        long start = System.nanoTime();
        long nanos = interval == null ? Long.MAX_VALUE : interval.toNanos();
        for (long left = nanos;
                waiting.isEmpty() && !isTerminating && left > 0;
                left = nanos - (System.nanoTime() - start)) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }

    synchronized List<Consumer<Outcome>> takeAll() {
        List<Consumer<Outcome>> taken = new ArrayList<>(waiting);
        waiting.clear();
        return taken;
    }
}
