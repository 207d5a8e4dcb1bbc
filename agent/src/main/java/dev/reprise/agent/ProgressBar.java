package dev.reprise.agent;

import dev.reprise.agent.os.Posix;
import dev.reprise.agent.os.Stderr;
import dev.reprise.seam.Units;
import java.util.function.LongSupplier;

/** Shows how far a long restore has come, if stderr is a terminal. */
final class ProgressBar implements Runnable {
    private static final long DELAY_MILLIS = 1000;
    private static final long REDRAW_MILLIS = 100;
    private static final int WIDTH = 30;
    private static final String CLEAR_LINE = "\r\033[K";

    private final LongSupplier done;
    private final long total;
    private boolean isFinished;
    private boolean isShown;

    ProgressBar(LongSupplier done, long total) {
        this.done = done;
        this.total = total;
    }

    static String line(long done, long total) {
        int filled = (int) (WIDTH * Math.min(done, total) / total);
        return "reprise: restoring [" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + Units.bytes(done)
                + " of " + Units.bytes(total);
    }

    @Override
    public synchronized void run() {
        try {
            for (long pause = DELAY_MILLIS; !isFinished; pause = REDRAW_MILLIS) {
                wait(pause);
                if (isFinished || !Posix.isStderrATerminal()) {
                    return;
                }
                isShown = true;
                Stderr.printRaw(CLEAR_LINE + line(done.getAsLong(), total));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized void finish() {
        if (isShown && !isFinished) {
            Stderr.printRaw(CLEAR_LINE);
        }
        isFinished = true;
        notifyAll();
    }
}
