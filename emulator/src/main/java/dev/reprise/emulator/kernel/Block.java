package dev.reprise.emulator.kernel;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.base.Sizes;
import java.util.ArrayList;
import java.util.List;

/** The warps, shared memory and barriers of the block that is running. It is reused for each block of a grid. */
public final class Block {
    private static final int BARRIERS = 16;

    public final Launch launch;

    /** {@code %ctaid}, by axis. */
    public final int[] position = new int[3];

    final Scratch shared;
    final Warp[] warps;

    /** A bit for each warp that has not exited. */
    int live;

    private final List<Barrier> barriers = new ArrayList<>();

    Block(Launch launch) {
        this.launch = launch;
        shared = new Scratch("shared", new byte[launch.kernel.dynamicSharedAt() + launch.dynamicSharedBytes]);
        warps = new Warp[(int) Sizes.align(launch.block.count(), Warp.LANES) / Warp.LANES];
        for (int i = 0; i < warps.length; i++) {
            warps[i] = new Warp(this, i);
        }
    }

    public Barrier barrier(int id) {
        Result.LAUNCH_FAILED.unless(id >= 0 && id < BARRIERS, "no such barrier");
        while (barriers.size() <= id) {
            barriers.add(new Barrier(this));
        }
        return barriers.get(id);
    }

    void run(long index) {
        for (int axis = 0; axis < 3; axis++) {
            position[axis] = launch.grid.coordinate(index, axis);
        }
        shared.poison();
        barriers.clear();
        live = -1 >>> -warps.length;
        for (Warp warp : warps) {
            warp.start();
        }
        while (live != 0) {
            boolean progress = false;
            for (Warp warp : warps) {
                progress |= warp.takeTurn();
            }
            if (!progress) {
                throw Result.LAUNCH_FAILED.because(
                        "the threads of " + launch.kernel.entry().name + " wait for each other for ever");
            }
        }
    }

    /** Threads that have exited are no longer waited for. */
    void exited(Warp warp) {
        if (warp.live == 0) {
            live &= ~(1 << warp.index);
        }
        for (Barrier barrier : barriers) {
            barrier.settle(warp);
        }
    }
}
