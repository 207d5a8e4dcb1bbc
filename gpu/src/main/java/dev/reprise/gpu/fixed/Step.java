package dev.reprise.gpu.fixed;

import dev.reprise.gpu.memory.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * What a restore does to load one module, when the driver has no free address and its pool no room.
 *
 * @param held the chunks that the driver must first reserve, in that order
 * @param built the slabs that the pool must first take
 * @param poolHoles the room to make in the pool
 * @param chunkHoles the room to make in the chunks
 * @param freshSlabs those that the pool takes during the load
 * @param freshChunks those that the driver reserves during the load, in that order
 */
record Step(
        Layout module,
        List<Span> held,
        List<Span> built,
        List<Span> poolHoles,
        List<Span> chunkHoles,
        List<Span> freshSlabs,
        List<Span> freshChunks) {
    /** With nothing to do yet. */
    Step(Layout module) {
        this(
                module,
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
    }
}
