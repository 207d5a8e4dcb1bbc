package dev.reprise.agent.crac;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The notifications round one checkpoint. One thread, the notifier, makes them all, since a resource may take a lock
 * before the checkpoint and release it afterwards.
 */
final class Round {
    /** The notifier reaches the first and the last, and the checkpoint the others, which it may do early. */
    enum Step {
        PREPARED,
        RESUMED,
        ENDED,
        OVER
    }

    /** What a callback threw. */
    record Failure(String callback, Throwable cause) {
        String describe() {
            return "The CRaC callback " + callback + " threw " + cause + ".";
        }
    }

    private final Thread notifier;
    private final Set<Step> reached = EnumSet.noneOf(Step.class);
    private final List<Failure> failures = new ArrayList<>();
    private volatile List<Object> resources;
    private volatile @Nullable String runningCallback;
    private volatile @Nullable String checkpointFailure;

    Round(Thread notifier, List<Object> resources) {
        this.notifier = notifier;
        this.resources = resources;
    }

    Thread notifier() {
        return notifier;
    }

    List<Object> resources() {
        return resources;
    }

    @Nullable
    String runningCallback() {
        return runningCallback;
    }

    @Nullable
    String checkpointFailure() {
        return checkpointFailure;
    }

    synchronized List<Failure> failures() {
        return List.copyOf(failures);
    }

    /** For the notifier. */
    void notifyBefore() {
        for (int i = resources.size() - 1; i >= 0; i--) {
            call(resources.get(i), "beforeCheckpoint");
        }
        reach(Step.PREPARED);
    }

    /** For the notifier. Returns, once the checkpoint has ended, what these callbacks threw. */
    List<Failure> notifyAfter() {
        await(Step.RESUMED, Long.MAX_VALUE);
        int earlier = failures().size();
        resources.forEach(resource -> call(resource, "afterRestore"));
        resources = List.of();
        await(Step.ENDED, Long.MAX_VALUE);
        List<Failure> all = failures();
        reach(Step.OVER);
        return all.subList(earlier, all.size());
    }

    void end(@Nullable String failure) {
        checkpointFailure = failure;
        reach(Step.RESUMED);
        reach(Step.ENDED);
    }

    synchronized void reach(Step step) {
        reached.add(step);
        notifyAll();
    }

    synchronized boolean has(Step step) {
        return reached.contains(step);
    }

    /** Returns whether the step was reached in time. The thread may be the program's, so it keeps any interrupt. */
    synchronized boolean await(Step step, long nanos) {
        boolean isInterrupted = false;
        long start = System.nanoTime();
        for (long left = nanos; !has(step) && left > 0; left = nanos - (System.nanoTime() - start)) {
            try {
                // Not by way of TimeUnit, where a checkpoint would try in vain to stop the thread.
                wait(Math.max(1, TimeUnit.NANOSECONDS.toMillis(left)));
            } catch (InterruptedException e) {
                isInterrupted = true;
            }
        }
        if (isInterrupted) {
            Thread.currentThread().interrupt();
        }
        return has(step);
    }

    private void call(Object resource, String method) {
        String callback = resource.getClass().getName() + "." + method;
        runningCallback = callback;
        List<Throwable> thrown = Api.call(resource, method);
        runningCallback = null;
        synchronized (this) {
            thrown.forEach(cause -> failures.add(new Failure(callback, cause)));
        }
    }
}
