package dev.reprise.jvm.code;

import java.util.List;

/**
 * A way into a method.
 *
 * @param call the ordinal of the pending call; or, for a poll, minus one less the index of the instruction after it;
 *     or {@link #RETURN}
 * @param bypass empty to make the call itself again. Otherwise the callee is reached through a method handle, and this
 *     is the descriptor of the handle's arguments, with every class erased to {@code Object}.
 * @param wrappers how that handle wraps what the callee throws
 */
public record Entry(int call, String bypass, List<String> wrappers) {
    /** In place of a call: the method returns at once. */
    public static final int RETURN = Integer.MIN_VALUE + 1;

    boolean isSame(Entry other) {
        return call == other.call && bypass.equals(other.bypass) && wrappers.equals(other.wrappers);
    }
}
