package dev.reprise.jvm.code;

import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Original code that a resumed frame must run again on its way to the pending call. The JIT gives up on a monitor that
 * is entered in two places, and the verifier accepts an unconstructed object only from the {@code new} that made it.
 * The start of a loop is one too, with no code: the JIT optimises a loop less if it has a second way in.
 *
 * @param lockLocal the local that keeps the monitor's object, or {@link #NO_LOCK} for a {@code new} or a loop
 * @param lockIsOnStack whether {@code first} expects that object on the stack; otherwise it loads the local
 */
record Waypoint(
        AbstractInsnNode first,
        AbstractInsnNode last,
        Types before,
        Types after,
        int lockLocal,
        boolean lockIsOnStack) {
    static final int NO_LOCK = -1;
}
