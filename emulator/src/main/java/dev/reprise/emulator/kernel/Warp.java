package dev.reprise.emulator.kernel;

import dev.reprise.cuda.DriverException;
import dev.reprise.emulator.ptx.Space;
import java.util.List;

/**
 * 32 threads. Each has its own frame and program counter, and those that agree in both run together. The ones furthest
 * behind go first, which makes diverged threads meet again.
 *
 * <p>A register's slot is the index of its lane 0 in {@link #registers}. Bits beyond a value's width are arbitrary.
 */
public final class Warp {
    public static final int LANES = 32;

    /** After this many reads that might be part of a spin loop, a backward branch lets others run. */
    private static final int PATIENCE = 64;

    public final Block block;
    public final int index;
    public final Exchange exchange = new Exchange(this);

    /** {@code %tid}, by axis and lane. */
    public final long[][] threadIds = new long[3][LANES];

    /** Of the frame that is running. */
    public long[] registers;

    /** The votes at the last barrier. */
    public int barrierAyes;

    public int barrierNoes;

    // Sets of lanes.
    int live;
    private int active;
    private int suspended;
    private int resting;

    // Where the lanes that are not active stand.
    private final int[] pcs = new int[LANES];
    private final Frame[] frames = new Frame[LANES];

    // Where the active lanes stand, and where they must stop for another choice of lanes.
    private Frame frame;
    private int pc;
    private int stopAt;

    private final Frame root;
    private final Scratch[] locals = new Scratch[LANES];
    private int polls;

    Warp(Block block, int index) {
        this.block = block;
        this.index = index;
        root = new Frame(block.launch.kernel.entry(), null, 0, List.of());
        frame = root;
        registers = root.registers;
        for (int lane = 0; lane < LANES; lane++) {
            locals[lane] = new Scratch("local", new byte[0]);
            locals[lane].growTo(root.end());
            for (int axis = 0; axis < 3; axis++) {
                threadIds[axis][lane] = block.launch.block.coordinate((long) index * LANES + lane, axis);
            }
        }
    }

    public Memory memory(Space space, int lane, long address) {
        long window = space == Space.SHARED
                ? Windows.SHARED
                : space == Space.LOCAL ? Windows.LOCAL : space == Space.GLOBAL ? 0 : Windows.of(address);
        if (window == 0) {
            return block.launch.global;
        }
        if (window == Windows.SHARED) {
            return block.shared;
        }
        if (window == Windows.LOCAL) {
            return locals[lane];
        }
        return window == Windows.PARAMETERS ? block.launch.parameters : block.launch.global;
    }

    /** The generic address of the running frame's local memory. */
    public long frameAddress() {
        return Windows.LOCAL + frame.base;
    }

    /** The lanes in which a predicate is true. */
    public int lanesWith(int predicate) {
        int lanes = 0;
        for (int lane = 0; lane < LANES; lane++) {
            lanes |= ((int) registers[predicate + lane] & 1) << lane;
        }
        return lanes;
    }

    /** Notes a read that might be waiting for another thread. */
    public void poll() {
        polls++;
    }

    public void jump(int lanes, int target) {
        if (target < pc && polls > PATIENCE) {
            polls = 0;
            resting |= lanes;
            leave(lanes, frame, target);
        } else if (lanes == active) {
            pc = target;
        } else {
            leave(lanes, frame, target);
        }
    }

    public void call(int lanes, Code callee, List<Span> arguments, List<Span> results) {
        Frame inner = new Frame(callee, frame, pc, results);
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
            Scratch local = locals[Integer.numberOfTrailingZeros(rest)];
            local.growTo(inner.end());
            local.copy(frame.base, arguments, inner.base, callee.parameters);
        }
        leave(lanes, inner, 0);
    }

    public void returnFromCall(int lanes) {
        Frame caller = frame.caller;
        if (caller == null) {
            exit(lanes);
            return;
        }
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
            locals[Integer.numberOfTrailingZeros(rest)].copy(
                    frame.base, frame.code.results, caller.base, frame.results);
        }
        leave(lanes, caller, frame.returnTo);
    }

    public void exit(int lanes) {
        live &= ~lanes;
        active &= ~lanes;
        stopAt = 0;
        exchange.settle();
        block.exited(this);
    }

    void suspend(int lanes) {
        suspended |= lanes;
        leave(lanes, frame, pc);
    }

    void resume(int lanes) {
        suspended &= ~lanes;
    }

    void start() {
        live = -1 >>> -(int) Math.min(LANES, block.launch.block.count() - (long) index * LANES);
        leave(live, root, 0);
    }

    /** Runs until every lane has exited, waits, or has spun for a while. Returns whether any could run. */
    boolean takeTurn() {
        resting = 0;
        boolean ran = false;
        for (int ready = live & ~suspended; ready != 0; ready = live & ~suspended & ~resting) {
            choose(ready);
            try {
                execute();
            } catch (DriverException e) {
                int line = frame.code.steps[pc - 1].line();
                throw new DriverException(
                        e.code(), e.getMessage() + ", in " + frame.code.name + " at line " + line + " of its PTX");
            }
            ran = true;
        }
        return ran;
    }

    private void choose(int ready) {
        int lead = Integer.numberOfTrailingZeros(ready);
        for (int rest = ready; rest != 0; rest &= rest - 1) {
            int lane = Integer.numberOfTrailingZeros(rest);
            if (frames[lane] == frames[lead] ? pcs[lane] < pcs[lead] : frames[lane].base > frames[lead].base) {
                lead = lane;
            }
        }
        frame = frames[lead];
        registers = frame.registers;
        pc = pcs[lead];
        active = 0;
        stopAt = Integer.MAX_VALUE;
        for (int rest = ready; rest != 0; rest &= rest - 1) {
            int lane = Integer.numberOfTrailingZeros(rest);
            if (frames[lane] == frame && pcs[lane] == pc) {
                active |= 1 << lane;
            } else if (frames[lane] == frame) {
                stopAt = Math.min(stopAt, pcs[lane]);
            }
        }
    }

    private void execute() {
        Step[] steps = frame.code.steps;
        do {
            Step step = steps[pc++];
            int lanes = active;
            if (step.guard() != Step.ALWAYS) {
                lanes &= step.negated() ? ~lanesWith(step.guard()) : lanesWith(step.guard());
            }
            if (lanes != 0) {
                step.action().run(this, lanes);
            }
        } while (pc < stopAt);
        leave(active, frame, pc);
    }

    /** Takes lanes out of the active set, and notes where they go on. */
    private void leave(int lanes, Frame to, int at) {
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
            int lane = Integer.numberOfTrailingZeros(rest);
            // Storing a reference costs a write barrier.
            if (frames[lane] != to) {
                frames[lane] = to;
            }
            pcs[lane] = at;
        }
        active &= ~lanes;
        stopAt = 0;
    }
}
