package dev.reprise.agent.crac;

import dev.reprise.agent.crac.Round.Failure;
import dev.reprise.agent.crac.Round.Step;
import dev.reprise.hooks.CracCalls;
import dev.reprise.jvm.Refusal;
import dev.reprise.jvm.heap.Handler;
import dev.reprise.seam.RepriseException;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives each checkpoint a {@link Round}, one at a time, whether the program asked for it or something outside did. */
public final class Crac implements CracCalls.Handler {
    /** How long a thread in {@code checkpointRestore} goes without passing its safe point. */
    private static final long POLL_NANOS = 1_000_000;

    private final ThreadGroup programs = Thread.currentThread().getThreadGroup();
    private final long startTime = System.currentTimeMillis();
    private final Registry registry = new Registry();
    private final Runnable requestCheckpoint;
    private @Nullable Round round;
    private @Nullable Notifier notifier;
    private volatile boolean isRestored;

    /** The round of the checkpoint that is being taken. Only the thread that takes them uses this. */
    private @Nullable Round serving;

    /** On the main thread, before any class of the program is loaded. */
    public Crac(Instrumentation instrumentation, Runnable requestCheckpoint) {
        this.requestCheckpoint = requestCheckpoint;
        // Without retransformation, so that to the engine the result is the class's original code.
        // Like Reprise's other transformers, or the JVM would copy each class that loads a second time.
        instrumentation.addTransformer(new ApiTransformer(), true);
    }

    /** Returns the handlers that the engine needs for this. */
    public List<Handler> install() {
        CracCalls.forwardTo(this);
        return List.of(new SavedResources(this, registry), new ClosedSockets());
    }

    public boolean hasResources() {
        return !registry.live().isEmpty();
    }

    /** Returns when all resources are ready for a checkpoint, or throws. Either way {@link #end} must follow. */
    public void beforeCheckpoint(Duration patience) {
        Round own = adoptOrOpen();
        while (own.has(Step.ENDED)) {
            await(own, Step.OVER, patience);
            own = adoptOrOpen();
        }
        serving = own;
        await(own, Step.PREPARED, patience);
        Refusal.ifAny(own.failures().stream().map(Failure::describe).toList());
    }

    /** The program runs again, so the resources need not wait for the commit. */
    public void resumed() {
        Objects.requireNonNull(serving).reach(Step.RESUMED);
    }

    /** {@code failure} is null after a commit. */
    public void end(@Nullable String failure) {
        Round next = round();
        if (serving != null) {
            serving.end(failure);
            if (serving.notifier().getState() == Thread.State.NEW) {
                serving.reach(Step.OVER);
            }
            serving = null;
        } else if (next != null && !next.has(Step.ENDED)) {
            // It began just as this checkpoint gave up on the one before, and lost its request to that.
            requestCheckpoint.run();
        }
    }

    /** Gives the last checkpoint's callbacks time to return. */
    public void awaitCallbacks(Duration patience) {
        Round last = round();
        if (last != null && last.has(Step.PREPARED)) {
            last.await(Step.OVER, patience.toNanos());
        }
    }

    /** For a restore: the program is about to carry on. */
    public synchronized void afterRestore() {
        isRestored = true;
        if (round != null && round.notifier() instanceof Notifier own) {
            own.startOn(round);
        }
    }

    @Override
    public void register(Object resource) {
        registry.add(Objects.requireNonNull(resource));
    }

    @Override
    public boolean checkpointRestore(Class<?> core) throws Exception {
        Round current = requestIfIdle();
        if (!current.notifier().equals(Thread.currentThread())) {
            current.await(Step.OVER, POLL_NANOS);
            return false;
        } else if (current.runningCallback() != null) {
            Throwable cause = new IllegalStateException("A CRaC callback cannot ask for a checkpoint.");
            throw Api.exception(Api.CHECKPOINT_EXCEPTION, core, List.of(cause));
        } else if (!current.has(Step.PREPARED)) {
            current.notifyBefore();
        }
        if (!current.await(Step.RESUMED, POLL_NANOS)) {
            return false;
        }
        finishCall(current, core);
        return true;
    }

    @Override
    public long restoreTime() {
        return isRestored ? startTime : -1;
    }

    synchronized @Nullable Round round() {
        return round;
    }

    /** Carries on with the round in which the snapshot was taken. */
    synchronized void continueRound(Thread thread, List<Object> resources) {
        round = new Round(thread, resources);
        round.reach(Step.PREPARED);
        round.end(null);
    }

    /** The one in use, or the next. */
    synchronized Notifier notifier() {
        if (notifier == null) {
            notifier = new Notifier(programs);
        }
        return notifier;
    }

    private synchronized Round requestIfIdle() {
        if (round == null || round.has(Step.OVER)) {
            round = new Round(Thread.currentThread(), registry.live());
            requestCheckpoint.run();
        }
        return round;
    }

    private synchronized Round adoptOrOpen() {
        if (round == null || round.has(Step.OVER)) {
            if (notifier().getState() != Thread.State.NEW) {
                notifier = null;
            }
            round = new Round(notifier(), registry.live());
            if (round.resources().isEmpty()) {
                round.reach(Step.PREPARED);
            } else {
                notifier().startOn(round);
            }
        }
        return round;
    }

    private static void finishCall(Round own, Class<?> core) throws Exception {
        boolean wasPrepared = own.failures().isEmpty();
        own.notifyAfter();
        String failure = own.checkpointFailure();
        List<Throwable> causes = new ArrayList<>();
        if (failure != null && wasPrepared) {
            // Not one of Reprise's classes, as the program may keep it.
            causes.add(new IllegalStateException(failure));
        }
        own.failures().forEach(thrown -> causes.add(thrown.cause()));
        if (!causes.isEmpty()) {
            throw Api.exception(failure == null ? Api.RESTORE_EXCEPTION : Api.CHECKPOINT_EXCEPTION, core, causes);
        }
    }

    private static void await(Round round, Step step, Duration patience) {
        if (!round.await(step, patience.toNanos())) {
            throw new RepriseException("The CRaC callback " + round.runningCallback() + " did not return within "
                    + patience.toMillis() / 1000.0 + " s. See what it waits for, or allow more time with patience=.");
        }
    }
}
