package dev.reprise.emulator.isa;

import dev.reprise.emulator.kernel.Action;
import dev.reprise.emulator.kernel.Warp;
import java.util.Arrays;

/** A value that depends on where a thread is, not on its registers. */
interface PerLane {
    long of(Warp warp, int lane);

    /** As {@link #into}, for a value that is the same in all lanes. It overwrites idle lanes too. */
    default Action fill(int temporary) {
        return (warp, lanes) -> Arrays.fill(warp.registers, temporary, temporary + Warp.LANES, of(warp, 0));
    }

    default Action into(int result) {
        return (warp, lanes) -> {
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                int lane = Integer.numberOfTrailingZeros(rest);
                warp.registers[result + lane] = of(warp, lane);
            }
        };
    }
}
