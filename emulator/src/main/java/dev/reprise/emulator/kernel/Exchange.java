package dev.reprise.emulator.kernel;

/** Where lanes meet for a warp instruction. Each waits for the lanes that its mask names, wherever they are. */
public final class Exchange {
    /** What a lane takes from a meeting. */
    public interface Outcome {
        long of(Exchange exchange, int group, int lane);
    }

    /** By lane: what it brought, and what it takes away. */
    public final long[] values = new long[Warp.LANES];

    public final long[] arguments = new long[Warp.LANES];
    public final long[] results = new long[Warp.LANES];

    private final Warp warp;
    private final int[] members = new int[Warp.LANES];
    private final Outcome[] outcomes = new Outcome[Warp.LANES];
    private int waiting;

    Exchange(Warp warp) {
        this.warp = warp;
    }

    /** The operands are register slots. */
    public void arrive(int lanes, int mask, int value, int argument, Outcome outcome) {
        long[] r = warp.registers;
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
            int lane = Integer.numberOfTrailingZeros(rest);
            members[lane] = (int) r[mask + lane];
            values[lane] = r[value + lane];
            arguments[lane] = r[argument + lane];
            outcomes[lane] = outcome;
        }
        waiting |= lanes;
        warp.suspend(lanes);
        settle();
    }

    void settle() {
        int unseen = waiting;
        while (unseen != 0) {
            int mask = members[Integer.numberOfTrailingZeros(unseen)];
            int group = 0;
            for (int lane = 0; lane < Warp.LANES; lane++) {
                group |= members[lane] == mask ? unseen & (1 << lane) : 0;
            }
            unseen &= ~group;
            if ((mask & warp.live & ~group) == 0) {
                release(group);
            }
        }
    }

    private void release(int group) {
        for (int rest = group; rest != 0; rest &= rest - 1) {
            int lane = Integer.numberOfTrailingZeros(rest);
            results[lane] = outcomes[lane].of(this, group, lane);
        }
        waiting &= ~group;
        warp.resume(group);
    }
}
