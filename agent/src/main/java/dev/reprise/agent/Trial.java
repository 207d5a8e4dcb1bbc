package dev.reprise.agent;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.crac.Crac;
import dev.reprise.jvm.Engine;
import dev.reprise.jvm.Refusal;
import dev.reprise.jvm.Stop;
import dev.reprise.seam.RepriseException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A capture that writes nothing, soon after the start, so that nobody learns at preemption that a job is unsaveable. */
final class Trial implements Runnable {
    /** Before each try. There is a next one only if the program did not stop, as start-up code often does not. */
    private static final List<Duration> DELAYS =
            List.of(Duration.ofSeconds(1), Duration.ofSeconds(3), Duration.ofSeconds(10));

    /** A program whose end made the trial fail has this long to be gone. */
    private static final Duration GRACE = Duration.ofMillis(200);

    private static final String WOULD_FAIL = "a checkpoint would fail now: ";

    private final Engine engine;
    private final Obstacles obstacles;
    private final Checkpointer checkpointer;
    private final Crac crac;
    private final Stopper stopper;

    Trial(Engine engine, Obstacles obstacles, Stopper stopper, Checkpointer checkpointer, Crac crac) {
        this.engine = engine;
        this.obstacles = obstacles;
        this.checkpointer = checkpointer;
        this.crac = crac;
        this.stopper = stopper;
    }

    @Override
    public void run() {
        String warning = null;
        for (Duration delay : DELAYS) {
            LockSupport.parkNanos(delay.toNanos());
            try {
                warning = attempt();
                break;
            } catch (NoStop e) {
                warning = e.getMessage();
            }
        }
        LockSupport.parkNanos(GRACE.toNanos());
        if (warning != null && checkpointer.needsTrial()) {
            LOG.warn("{}", warning);
        }
    }

    /** Returns the warning, if one is due. */
    private @Nullable String attempt() throws NoStop {
        synchronized (checkpointer) {
            try {
                if (checkpointer.needsTrial()) {
                    engine.prepare();
                    Refusal.ifAny(obstaclesAt(stop()));
                }
                return null;
            } catch (InterruptedException | RuntimeException | Error e) {
                return WOULD_FAIL + Outcome.why(e) + aboutResources();
            }
        }
    }

    private Stop stop() throws InterruptedException, NoStop {
        try {
            return stopper.briefly();
        } catch (RepriseException e) {
            List<String> known = obstacles.evident();
            String verdict = known.isEmpty()
                    ? "a checkpoint may fail, though it would wait longer than this trial did: "
                    : WOULD_FAIL;
            known.add(String.valueOf(e.getMessage()));
            throw new NoStop(verdict + Refusal.of(known).getMessage() + aboutResources());
        }
    }

    private List<String> obstaclesAt(Stop stop) {
        try {

            return obstacles.withThoseInHeap(obstacles.evident(), stop);
        } finally {
            stop.abandon();
        }
    }

    private String aboutResources() {
        return crac.hasResources()
                ? "\n  This trial did not notify the program's CRaC resources. A checkpoint does, which may be enough."
                : "";
    }

    private static final class NoStop extends Exception {
        NoStop(String warning) {
            super(warning);
        }
    }
}
