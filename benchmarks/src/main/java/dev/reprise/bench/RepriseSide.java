package dev.reprise.bench;

import com.sun.jna.LastErrorException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Drives Reprise as a user does: an agent, signals, and {@code restore}. */
final class RepriseSide implements Side {
    private static final String CHECKPOINT = "reprise: checkpoint ";

    private static final Duration TRIAL_HAS_BEGUN = Duration.ofMillis(2700);
    private static final int STEPS_AFTER_TRIAL = 50;

    private final Path agent;

    RepriseSide(Path agent) {
        this.agent = agent;
    }

    @Override
    public Subject subject() {
        return Subject.REPRISE;
    }

    @Override
    public List<String> jvmOptions(Path snapshots) {
        return jvmOptions(snapshots, "");
    }

    /** Each of the agent's {@code moreOptions} has a comma before it. */
    List<String> jvmOptions(Path snapshots, String moreOptions) {
        return List.of("-javaagent:" + agent + "=dir=" + snapshots + moreOptions);
    }

    @Override
    public long checkpoint(Job job, Path snapshots) {
        return commit(job, Libc.SIGUSR1);
    }

    @Override
    public long stop(Job job, Path snapshots) {
        long nanos = commit(job, Libc.SIGTERM);
        int status = job.awaitExit();
        if (status != 128 + Libc.SIGTERM) {
            throw job.failure("ended with status " + status + " after TERM");
        }
        return nanos;
    }

    @Override
    public void restore(Job job, Path snapshots) throws IOException {
        job.launch(restoreCommand(snapshots));
    }

    List<String> restoreCommand(Path snapshots) {
        return command("restore", snapshots);
    }

    List<String> command(Object... arguments) {
        return Stream.concat(Stream.of(Host.JAVA, "-jar", agent), Stream.of(arguments))
                .map(Object::toString)
                .toList();
    }

    /** Lets a job that has just been started get past the agent's trial capture, which is no part of a checkpoint. */
    static void awaitTrial(Job job) {
        job.letRun(TRIAL_HAS_BEGUN);
        // The trial holds these steps up for as long as it lasts.
        job.awaitStep(Math.max(0, job.lastStep()) + STEPS_AFTER_TRIAL);
    }

    private static long commit(Job job, int signal) {
        Libc libc = Libc.INSTANCE;
        int old = job.messages();
        long start = System.nanoTime();
        try {
            libc.kill(job.pid(), signal);
        } catch (LastErrorException e) {
            throw job.failure("ended before it could be signalled; raise --steps");
        }
        return awaitCommit(job, old).seenAt() - start;
    }

    /** Waits for the outcome of a checkpoint, passing over the first {@code old} messages. */
    static Line awaitCommit(Job job, int old) {
        Line outcome = job.awaitMessage("its commit", old, line -> line.startsWith(CHECKPOINT));
        if (outcome.text().startsWith(CHECKPOINT + "failed") || !outcome.text().contains(" committed in ")) {
            throw job.failure("was not checkpointed");
        }
        return outcome;
    }
}
