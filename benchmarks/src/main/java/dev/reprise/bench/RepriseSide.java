package dev.reprise.bench;

import com.sun.jna.LastErrorException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Drives Reprise as a user does: an agent, signals, and {@code restore}. */
final class RepriseSide implements Side {
    private static final String CHECKPOINT = "reprise: checkpoint ";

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
        return List.of("-javaagent:" + agent + "=dir=" + snapshots);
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
        job.launch(List.of(Host.JAVA, "-jar", agent.toString(), "restore", snapshots.toString()));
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
        Line outcome = job.awaitMessage("its commit", old, line -> line.startsWith(CHECKPOINT));
        if (outcome.text().startsWith(CHECKPOINT + "failed") || !outcome.text().contains(" committed in ")) {
            throw job.failure("was not checkpointed");
        }
        return outcome.seenAt() - start;
    }
}
