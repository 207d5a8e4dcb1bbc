package dev.reprise.gpu;

import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kind of CUDA state beyond the log and the arena. It keeps regions of its own, or Java objects that are saved with the
 * program's heap. Parts are restored in the order of {@link CudaState#parts}, and must do without their regions and
 * objects, which a snapshot has only if there was something to save.
 */
public interface Part {
    /** Names its objects in a snapshot. */
    String name();

    /** Why a checkpoint must be refused. It is asked both while the program runs and when it has stopped. */
    default List<String> obstacles() {
        return List.of();
    }

    /** A context, module or other resource has been destroyed. The caller holds the state's monitor. */
    default void ended(long handle) {}

    /** Runs on each of the program's threads once all have stopped. */
    default void threadStopped() {}

    /** The program is stopped and its work is done. The caller holds the state's monitor. */
    default List<Region> capture() {
        return List.of();
    }

    /**
     * What to save with the heap, which is walked beside {@link #capture}: objects of the JDK, of JCuda and of the
     * program, but none of Reprise's. Null for nothing.
     */
    default @Nullable Object objects() {
        return null;
    }

    /** The first step of a restore. The log has been read, and CUDA has started, but there is no context yet. */
    default void reserve(RegionSource source) {}

    /** All that is in the log exists again. The heap may still be loading, so JCuda's classes cannot be used. */
    default void restore(RegionSource source) {}

    /** The last step: takes back its {@link #objects}. The program's hash tables cannot be used yet. */
    default void resume(Object objects) {}

    /** Runs on each of the program's threads before any carries on. */
    default void threadResumed() {}
}
