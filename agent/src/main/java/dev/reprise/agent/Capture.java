package dev.reprise.agent;

import dev.reprise.agent.os.Task;
import dev.reprise.gpu.Gpu;
import dev.reprise.jvm.Refusal;
import dev.reprise.jvm.Stop;
import dev.reprise.storage.Draft;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What happens in the pause: the GPU and the heap are captured side by side, and the first failure ends both. */
final class Capture {
    private final Gpu gpu;
    private final Obstacles obstacles;
    private final Draft draft;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    Capture(Gpu gpu, Obstacles obstacles, Draft draft) {
        this.gpu = gpu;
        this.obstacles = obstacles;
        this.draft = draft;
    }

    void run(Stop stop, Duration patience) throws Throwable {
        // Again, as the program has run on since the first look.
        List<String> evident = obstacles.evident();
        if (!evident.isEmpty()) {
            throw Refusal.of(obstacles.withThoseInHeap(evident, stop));
        }
        if (gpu.isInUse()) {
            gpu.noteBindings(stop.bindings());
            stop.runOnEachThread(gpu::threadStopped);
            gpu.awaitWorkOnHostMemory(patience);
        }
        Task<?> device = Task.start("capture", () -> attempt(() -> gpu.capture(draft)));
        attempt(() -> stop.capture(draft));
        device.join();
        Throwable first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (Throwable e) {
            failure.compareAndSet(null, e);
            draft.abort();
        }
    }
}
