package dev.reprise.emulator.kernel;

/**
 * An action and its place in the source.
 *
 * @param guard the slot of the predicate that enables it, or {@link #ALWAYS}
 */
public record Step(Action action, int guard, boolean negated, int line) {
    public static final int ALWAYS = -1;
}
