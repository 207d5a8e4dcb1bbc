package dev.reprise.gpu;

import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.graphs.Backlog;
import dev.reprise.replay.Entry;
import dev.reprise.seam.RepriseException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Waits for work that can reach host memory. It may write to a registered buffer, which is saved with the heap. It may
 * also be waiting for the stopped program to write there, so it is polled, and not for ever.
 */
final class HostWork {
    private static final long POLL_NANOS = 20_000;

    private HostWork() {}

    static void await(CudaState state, Duration patience) {
        synchronized (state) {
            if (!state.host.isInUse()) {
                return;
            }
            long start = System.nanoTime();
            for (Backlog backlog = new Backlog(state); !backlog.isEmpty(); LockSupport.parkNanos(POLL_NANOS)) {
                if (System.nanoTime() - start > patience.toNanos()) {
                    throw new RepriseException("The GPU did not finish its work while the program stood still. If a"
                            + " kernel waits for the host, let it end now and then; if not, allow more time with"
                            + " patience=.");
                }
            }
            try {
                // Libraries have streams of their own, and destroyed ones work on.
                for (Entry.Context context : state.log.contexts()) {
                    if (context.active()) {
                        state.awaitWork(context.handle());
                    }
                }
            } catch (DriverException reportedByTheCapture) {
                // It meets the same failure.
            }
        }
    }
}
