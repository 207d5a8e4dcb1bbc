package dev.reprise.emulator.kernel;

/** Something that some lanes of a warp do together. */
public interface Action {
    /** {@code lanes} has a bit for each lane that takes part, and is never 0. */
    void run(Warp warp, int lanes);
}
