package dev.reprise.emulator.isa;

import dev.reprise.emulator.kernel.Action;
import dev.reprise.emulator.kernel.Warp;

/** A value that depends on where a thread is, not on its registers. */
interface PerLane {
    long of(Warp warp, int lane);

    default Action into(int result) {
        return (warp, lanes) -> {
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                int lane = Integer.numberOfTrailingZeros(rest);
                warp.registers[result + lane] = of(warp, lane);
            }
        };
    }
}
