package dev.reprise.emulator.isa;

import dev.reprise.emulator.kernel.Action;

/** One lane's result from up to three operands. */
interface Formula {
    long of(long a, long b, long c);

    /** The action that applies it to register slots. */
    default Action on(int result, int a, int b, int c) {
        return Loops.over(this, result, a, b, c);
    }
}
