package dev.reprise.storage;

import dev.reprise.seam.Region;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A worker's equipment for moving chunks in one direction. One thread uses it at a time. */
interface Lane extends AutoCloseable {
    /** The buffer to open ports on. */
    ByteBuffer staging();

    /** Starts to move a batch of a part's chunks, and completes the one before. */
    void move(Region.Port port, Part part, int first, int count) throws IOException;

    /** Completes the last, before the port is closed. */
    void complete(Region.Port port) throws IOException;

    @Override
    void close();
}
