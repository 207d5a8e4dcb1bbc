package dev.reprise.agent;

import dev.reprise.gpu.Gpu;
import dev.reprise.jvm.Engine;
import dev.reprise.jvm.Refusal;
import dev.reprise.jvm.Stop;
import java.util.ArrayList;
import java.util.List;

/** Gathers all the reasons why the job cannot be saved, so that its user need not find them one at a time. */
final class Obstacles {

    private final Engine engine;
    private final Gpu gpu;

    Obstacles(Engine engine, Gpu gpu) {
        this.engine = engine;
        this.gpu = gpu;
    }

    /** Those that show without a walk of the heap. */
    List<String> evident() {
        List<String> obstacles = new ArrayList<>(gpu.obstacles());
        obstacles.addAll(engine.obstacles());
        return obstacles;
    }

    /** Captures into nothing, which leaves large arrays and the GPU unread. */
    List<String> withThoseInHeap(List<String> evident, Stop stop) {
        List<String> obstacles = new ArrayList<>(evident);
        try {
            stop.capture(regions -> {});
        } catch (Refusal e) {
            obstacles.addAll(e.obstacles());
        } catch (RuntimeException e) {
            // A capture may rely on there being no evident obstacle.
            if (obstacles.isEmpty()) {
                throw e;
            }
        }
        return obstacles.stream().distinct().toList();
    }
}
