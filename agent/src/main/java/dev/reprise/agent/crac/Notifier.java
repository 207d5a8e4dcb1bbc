package dev.reprise.agent.crac;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.crac.Round.Failure;
import dev.reprise.agent.crac.Round.Step;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs the callbacks for a checkpoint that no thread of the program asked for. Its class marks it as Reprise's, so it
 * is neither stopped nor saved. Yet it is in the program's group and no daemon, for the threads that callbacks start,
 * and to keep the JVM alive while callbacks have ended all others.
 */
final class Notifier extends Thread {
    private @Nullable Round round;

    Notifier(ThreadGroup programs) {
        super(programs, null, "reprise-crac", 0, false);
        setDaemon(false);
    }

    void startOn(Round newRound) {
        round = newRound;
        setContextClassLoader(newRound.resources().get(0).getClass().getClassLoader());
        start();
    }

    @Override
    public void run() {
        Round own = Objects.requireNonNull(round);
        round = null;
        if (!own.has(Step.PREPARED)) {
            own.notifyBefore();
        }
        for (Failure failure : own.notifyAfter()) {
            LOG.warn("{}", failure.describe());
        }
    }
}
