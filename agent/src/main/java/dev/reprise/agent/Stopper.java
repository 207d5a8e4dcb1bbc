package dev.reprise.agent;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.gpu.Gpu;
import dev.reprise.jvm.Engine;
import dev.reprise.jvm.Refusal;
import dev.reprise.jvm.Stop;
import dev.reprise.seam.RepriseException;
import java.time.Duration;
import java.util.List;

/** Stops the program outside any stream capture, with its callbacks done. */
final class Stopper {
    private static final Duration SILENT_WAIT = Duration.ofSeconds(5);
    private static final Duration SHORT_PATIENCE = Duration.ofSeconds(1);

    private final Engine engine;
    private final Gpu gpu;
    private final Obstacles obstacles;
    private final Duration patience;

    Stopper(Engine engine, Gpu gpu, Obstacles obstacles, Duration patience) {
        this.engine = engine;
        this.gpu = gpu;
        this.obstacles = obstacles;
        this.patience = patience;
    }

    /** For a stop that serves only to look. */
    Stop briefly() throws InterruptedException {
        return within(patience.compareTo(SHORT_PATIENCE) < 0 ? patience : SHORT_PATIENCE);
    }

    Stop forCheckpoint() throws InterruptedException {
        List<String> evident = obstacles.evident();
        if (evident.isEmpty()) {
            return patiently();
        }
        try {
            // To find the other obstacles too.
            return briefly();
        } catch (RepriseException e) {
            throw Refusal.of(evident);
        }
    }

    private Stop patiently() throws InterruptedException {
        Duration rest = patience.minus(SILENT_WAIT);
        if (rest.isNegative() || rest.isZero()) {
            return within(patience);
        }
        long start = System.nanoTime();
        try {
            return within(SILENT_WAIT);
        } catch (RepriseException e) {
            if (System.nanoTime() - start < SILENT_WAIT.toNanos()) {
                throw e;
            }
            LOG.info("a checkpoint is waiting, for up to {} s more: {}", rest.toMillis() / 1000.0, e.getMessage());
        }
        return within(rest);
    }

    private Stop within(Duration limit) throws InterruptedException {
        return engine.stop(limit, gpu.unfinished());
    }
}
