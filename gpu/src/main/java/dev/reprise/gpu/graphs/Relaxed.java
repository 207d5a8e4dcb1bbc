package dev.reprise.gpu.graphs;

import dev.reprise.cuda.GraphDriver;

/** Until closed, this thread's calls invalidate no capture of another stream. */
public final class Relaxed implements AutoCloseable {
    /** The mode that the thread had. */
    final int previous;

    private final GraphDriver driver;

    public Relaxed(GraphDriver driver) {
        this.driver = driver;
        previous = driver.threadExchangeStreamCaptureMode(GraphDriver.RELAXED);
    }

    @Override
    public void close() {
        driver.threadExchangeStreamCaptureMode(previous);
    }
}
