package dev.reprise.agent;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.crac.Crac;
import dev.reprise.agent.job.Options;
import dev.reprise.agent.os.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The thread that takes checkpoints, one at a time, when asked or when the interval has passed. */
final class Scheduler {
    /** A program loads most of its classes and modules early. */
    private static final List<Long> WARM_UP_GAPS_MILLIS = List.of(150L, 300L, 550L);

    /** The JIT profiles a method poorly while it is still busy with what a checkpoint gave it to do. */
    private static final Duration QUIET = Duration.ofSeconds(1);

    private static final Duration REHEARSAL_GAP = Duration.ofMillis(400);

    private final Semaphore checkpoints = new Semaphore(0);
    private final Requests requests;
    private final Checkpointer checkpointer;
    private final Warming warming;
    private final Crac crac;
    private final Options options;
    private final ControlServer control;

    Scheduler(
            Requests requests,
            Checkpointer checkpointer,
            Warming warming,
            Crac crac,
            Options options,
            ControlServer control) {
        this.warming = warming;
        this.crac = crac;
        this.control = control;
        this.requests = requests;
        this.checkpointer = checkpointer;
        this.options = options;
    }

    /** Called just before any of the program's code runs. */
    void start(ThreadGroup threads, boolean isRestored) {
        requests.started();
        Runtime.getRuntime().addShutdownHook(new Thread(threads, checkpointer::finishAndEnd, "reprise-finish"));
        if (isRestored) {
            crac.afterRestore();
        }
        Task.start(threads, "checkpoint", this::serve);
        Task.start(threads, "rehearsal", this::rehearse);
        Task.start(threads, "warm-up", () -> warmUp(isRestored));
    }

    /** A program may take its time before it allocates, so the looks come ever more seldom. */
    private void rehearse() {
        long start = System.nanoTime();
        do {
            LockSupport.parkNanos(Math.max(REHEARSAL_GAP.toNanos(), (System.nanoTime() - start) / 8));
        } while (warming.rehearse());
    }

    private void warmUp(boolean isRestored) {
        warming.warmUp();
        if (!isRestored) {
            for (long millis : WARM_UP_GAPS_MILLIS) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
                warming.warmUp();
            }
            checkpointer.trial().run();
        }
        settleWheneverQuiet();
    }

    private void settleWheneverQuiet() {
        while (true) {
            do {
                LockSupport.parkNanos(QUIET.toNanos());
            } while (checkpoints.drainPermits() > 0);
            warming.settle();
            checkpoints.acquireUninterruptibly();
        }
    }

    private void serve() {
        while (true) {
            try {
                requests.await(checkpointer.period.next());
                serveOnce();
                checkpoints.release();
            } catch (InterruptedException | RuntimeException | Error e) {
                // This thread must live on, or TERM would do nothing.
                LOG.error("A checkpoint ended unexpectedly. Please report this.", e);
                if (requests.isTerminating()) {
                    Runtime.getRuntime().exit(Requests.TERM_STATUS);
                }
            }
        }
    }

    private void serveOnce() throws InterruptedException {
        boolean isForTerm = requests.isTerminating();
        List<Consumer<Outcome>> served = new ArrayList<>();
        // Taken after the callbacks: a thread of the program that runs them has by then made its request.
        Runnable takeRequests = () -> served.addAll(requests.takeAll());
        // A TERM that comes while the job stands still is served by this checkpoint too.
        boolean isSuspended = checkpointer.checkpoint(takeRequests, requests::isTerminating, outcome -> {
            // Nobody misses a periodic checkpoint of a job that has finished.
            if (outcome.isCommitted() || isForTerm || !served.isEmpty() || !checkpointer.isProgramEnding()) {
                LOG.info("{}", outcome.message());
            }
            served.forEach(request -> request.accept(outcome));
        });
        if (isSuspended) {
            control.close();
            checkpointer.copies.finish(requests.termNanos());
            // The job is suspended, not finished, so its shutdown hooks do not run.
            Runtime.getRuntime().halt(Requests.TERM_STATUS);
        } else if (isForTerm && !checkpointer.isProgramEnding()) {
            checkpointer.copies.finish(requests.termNanos());
            crac.awaitCallbacks(options.patience());
            Runtime.getRuntime().exit(Requests.TERM_STATUS);
        }
    }
}
