package dev.reprise.agent;

import dev.reprise.agent.os.Task;
import dev.reprise.gpu.Gpu;
import dev.reprise.jvm.Refusal;
import dev.reprise.jvm.Stop;
import dev.reprise.seam.Region;
import dev.reprise.storage.Draft;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What happens in the pause: device memory, the rest of the GPU's state and the heap are captured side by side, and the
 * first failure ends all. It is made before the stop, as even loading it takes time.
 */
final class Capture {
    private final Gpu gpu;
    private final Obstacles obstacles;
    private final Draft draft;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final CountDownLatch gpuIsIdle = new CountDownLatch(1);
    private final Runnable memory = guarded(this::captureMemory);
    private final Runnable rest = guarded(this::captureRest);

    private interface Step {
        void run() throws InterruptedException;
    }

    Capture(Gpu gpu, Obstacles obstacles, Draft draft) {
        this.gpu = gpu;
        this.obstacles = obstacles;
        this.draft = draft;
    }

    /** Device memory takes longest, so that starts first. */
    void run(Stop stop, Duration patience) throws Throwable {
        // Again, as the program has run on since the first look.
        if (!gpu.obstacles().isEmpty()) {
            throw Refusal.of(obstacles.withThoseInHeap(obstacles.evident(), stop));
        } else if (gpu.isInUse()) {
            gpu.awaitWorkOnHostMemory(patience);
        }
        Task<?> device = Task.start("capture-memory", memory);
        guarded(() -> captureOthers(stop)).run();
        device.join();
        Throwable first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    private void captureMemory() {
        List<Region> regions;
        try {
            regions = gpu.captureMemory();
        } catch (Throwable e) {
            fail(e);
            return;
        } finally {
            gpuIsIdle.countDown();
        }
        draft.write(regions);
    }

    private void captureRest() throws InterruptedException {
        gpuIsIdle.await();
        if (failure.get() == null) {
            draft.write(gpu.captureRest());
        }
    }

    private void captureOthers(Stop stop) throws InterruptedException {
        List<String> evident = obstacles.evident();
        if (!evident.isEmpty()) {
            throw Refusal.of(obstacles.withThoseInHeap(evident, stop));
        } else if (gpu.isInUse()) {
            gpu.noteBindings(stop.bindings());
            stop.runOnEachThread(gpu::threadStopped);
        }
        Task<?> device = Task.start("capture", rest);
        guarded(() -> stop.capture(draft)).run();
        device.join();
    }

    private Runnable guarded(Step step) {
        return () -> {
            try {
                step.run();
            } catch (Throwable e) {
                fail(e);
            }
        };
    }

    private void fail(Throwable cause) {
        failure.compareAndSet(null, cause);
        draft.abort();
    }
}
