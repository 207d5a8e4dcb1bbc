package dev.reprise.jvm.code;

/**
 * A way into a method, at one of its calls.
 *
 * @param call the call's ordinal
 * @param bypass empty to make the call itself again. Otherwise the callee is reached through a method handle, and this
 *     is the descriptor of the handle's arguments, with every class erased to {@code Object}.
 */
public record Entry(int call, String bypass) {
    boolean isSame(Entry other) {
        return call == other.call && bypass.equals(other.bypass);
    }
}
