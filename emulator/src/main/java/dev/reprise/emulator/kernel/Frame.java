package dev.reprise.emulator.kernel;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.base.Sizes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a routine, shared by the lanes that made the call together. */
final class Frame {
    /** The most that a GPU gives a thread. */
    private static final int STACK_BYTES = 512 << 10;

    private static final int ALIGNMENT = 64;

    final Code code;
    final long[] registers;
    final @Nullable Frame caller;
    final int returnTo;

    /** Where the caller wants the results. */
    final List<Span> results;

    /** Its offset in each thread's local memory. It grows with every call, so it also tells the depth. */
    final int base;

    Frame(Code code, @Nullable Frame caller, int returnTo, List<Span> results) {
        this.code = code;
        this.registers = code.registers.clone();
        this.caller = caller;
        this.returnTo = returnTo;
        this.results = results;
        this.base = caller == null ? 0 : (int) Sizes.align(caller.end() + 1L, ALIGNMENT);
        Result.ILLEGAL_ADDRESS.unless(end() <= STACK_BYTES, "the stack overflows");
    }

    int end() {
        return base + code.frameBytes;
    }
}
