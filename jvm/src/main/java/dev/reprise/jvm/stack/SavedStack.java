package dev.reprise.jvm.stack;

import dev.reprise.jvm.code.Hollow;
import java.util.List;

/**
 * A thread's frames, outermost first.
 *
 * @param hollows what its constructors need
 * @param bytesToRebuild the stack that they may need, as they come back interpreted
 * @param monitors those that the frames hold
 * @param mayLackObjects whether a null that was read may be an object that escape analysis removed
 */
public record SavedStack(
        List<Place> places,
        List<Slots> slots,
        List<Hollow> hollows,
        long bytesToRebuild,
        List<Object> monitors,
        boolean mayLackObjects) {}
