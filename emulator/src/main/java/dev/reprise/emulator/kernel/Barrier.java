package dev.reprise.emulator.kernel;

/** One of a block's barriers. As in the hardware, it counts a warp once all of its live threads have arrived. */
public final class Barrier {
    private final Block block;
    private final int[] arrivedLanes;
    private final int[] waitingLanes;
    private int arrivedWarps;
    private int expectedThreads;
    private int ayes;
    private int noes;

    Barrier(Block block) {
        this.block = block;
        arrivedLanes = new int[block.warps.length];
        waitingLanes = new int[block.warps.length];
    }

    /**
     * Brings lanes to the barrier.
     *
     * @param threads how many take part, or 0 for the whole block
     * @param votes the lanes whose predicate is true, for a reduction
     */
    public void arrive(Warp warp, int lanes, int threads, boolean wait, int votes) {
        expectedThreads = threads;
        arrivedLanes[warp.index] |= lanes;
        ayes += Integer.bitCount(lanes & votes);
        noes += Integer.bitCount(lanes & ~votes);
        if (wait) {
            waitingLanes[warp.index] |= lanes;
            warp.suspend(lanes);
        }
        settle(warp);
    }

    void settle(Warp warp) {
        if (arrivedLanes[warp.index] != 0 && (warp.live & ~arrivedLanes[warp.index]) == 0) {
            arrivedLanes[warp.index] = 0;
            arrivedWarps |= 1 << warp.index;
        }
        boolean complete = expectedThreads == 0
                ? (block.live & ~arrivedWarps) == 0
                : Integer.bitCount(arrivedWarps) * Warp.LANES >= expectedThreads;
        if (!complete) {
            return;
        }
        for (Warp waiter : block.warps) {
            if ((arrivedWarps >> waiter.index & 1) != 0) {
                waiter.barrierAyes = ayes;
                waiter.barrierNoes = noes;
                waiter.resume(waitingLanes[waiter.index]);
                waitingLanes[waiter.index] = 0;
            }
        }
        arrivedWarps = 0;
        ayes = 0;
        noes = 0;
    }
}
