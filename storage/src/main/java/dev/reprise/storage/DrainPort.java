package dev.reprise.storage;

import dev.reprise.seam.Region;

/** The port of a region that is only ever written to a snapshot. */
interface DrainPort extends Region.Port {
    @Override
    default void fill(long offset, int at, int length) {
        throw new UnsupportedOperationException("This region can only be drained");
    }
}
