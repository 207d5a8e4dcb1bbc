package dev.reprise.jvm.stack;

import java.util.List;

/**
 * A thread's frames, outermost first.
 *
 * @param bytesToRebuild the stack that they may need, as they come back interpreted
 */
public record SavedStack(List<Place> places, List<Slots> slots, long bytesToRebuild) {}
