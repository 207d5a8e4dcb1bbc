package dev.reprise.storage;

import dev.reprise.seam.Region;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A worker's equipment for moving chunks in one direction. One thread uses it at a time. */
interface Lane extends AutoCloseable {
    /** The buffer to open ports on. */
    ByteBuffer staging();

    /** Moves a run of a part's chunks, of at most {@link Transfer#BATCH_BYTES}. */
    void move(Region.Port port, Part part, int first, int count) throws IOException;

    @Override
    void close();
}
