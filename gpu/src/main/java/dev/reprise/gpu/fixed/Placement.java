package dev.reprise.gpu.fixed;

import dev.reprise.cuda.MemoryDriver;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.memory.Span;
import dev.reprise.gpu.os.AddressTakenException;
import dev.reprise.gpu.os.Libc;
import dev.reprise.replay.Current;
import dev.reprise.replay.Replayer;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Loads modules so that their variables are where they were. No call chooses that, so the driver is left no other room:
 * its reservations are steered to the old addresses, and all else that it could use is taken up meanwhile.
 */
final class Placement {
    private final CudaState state;
    private final List<Layout> layouts;
    private final List<Reservation> reservations;

    /** Keeps the addresses from everything else in the process. */
    Placement(CudaState state, List<Layout> layouts) {
        this.state = state;
        this.layouts = layouts;
        reservations = Reservation.of(layouts);
        for (Reservation reservation : reservations) {
            if (!Libc.claim(reservation.address, reservation.bytes())) {
                throw new AddressTakenException("CUDA variables", reservation.address, reservation.bytes());
            }
        }
    }

    /** The contexts must be new, and no other thread may use the driver. */
    void load(Replayer replayer) {
        Map<Long, List<Layout>> byContext = new LinkedHashMap<>();
        for (Layout layout : layouts) {
            byContext.computeIfAbsent(layout.context(), unused -> new ArrayList<>()).add(layout);
        }
        MemoryDriver driver = state.driver().memory();
        try (MemoryDriver.Steering steering = driver.steer();
                Current any = state.enter(layouts.get(0).context())) {
            Plugs plugs = new Plugs(driver, steering);
            for (Reservation reservation : reservations) {
                if (!reservation.comesWithModule) {
                    try (Current current = state.enter(reservation.module.context())) {
                        plugs.hold(reservation);
                    }
                }
            }
            for (Map.Entry<Long, List<Layout>> context : byContext.entrySet()) {
                try (Current current = state.enter(context.getKey())) {
                    load(context.getValue(), replayer, plugs, steering);
                }
            }
            plugs.openAll();
        }
    }

    private void load(List<Layout> modules, Replayer replayer, Plugs plugs, MemoryDriver.Steering steering) {
        List<Span> runs = new ArrayList<>();
        boolean hasLarge = false;
        for (Layout module : modules) {
            runs.addAll(Layout.runs(module.blocks()));
            for (Block block : module.blocks()) {
                hasLarge |= block.isLarge();
            }
        }
        plugs.plugAll();
        Fillers fillers = new Fillers(state.driver());
        if (!hasLarge && areInTurn(runs)) {
            plugs.open(new Span(runs.get(0).address(), Block.PAGE));
        } else {
            fillers.fillPages(runs, plugs);
        }
        for (Layout module : modules) {
            for (Span run : Layout.runs(module.blocks())) {
                fillers.open(run);
            }
            boolean reserves = makeRoom(module, plugs, steering);
            verify(module, replayer.loadEarly(module.module()));
            if (reserves) {
                plugs.plugAll();
            }
        }
        fillers.openAll();
    }

    /** Whether they follow each other from the start of one page, as a new pool would place them by itself. */
    private static boolean areInTurn(List<Span> runs) {
        long page = runs.isEmpty() ? 0 : runs.get(0).address() & -Block.PAGE;
        long next = page;
        for (Span run : runs) {
            if (run.address() != next) {
                return false;
            }
            next = run.end();
        }
        return page != 0 && next <= page + Block.PAGE;
    }

    /** For the blocks that are not pooled. Returns whether the driver is going to reserve addresses for them. */
    private boolean makeRoom(Layout module, Plugs plugs, MemoryDriver.Steering steering) {
        boolean reserves = false;
        for (Block block : module.blocks()) {
            if (block.isLarge()) {
                plugs.open(block.footprint());
            }
            for (Reservation reservation : reservations) {
                if (reservation.comesWithModule && reservation.address == block.address()) {
                    steering.offer(reservation.address, reservation.bytes());
                    reserves = true;
                }
            }
        }
        return reserves;
    }

    private void verify(Layout module, long real) {
        for (Block block : module.blocks()) {
            Block now = Layout.locate(state.driver().memory(), real, block.name(), block.isManaged());
            if (now.address() != block.address() || now.bytes() != block.bytes()) {
                throw new RepriseException("Cannot give the CUDA variable " + block.name() + " its old address: the"
                        + " driver put it at 0x" + Long.toHexString(now.address()) + ", not at 0x"
                        + Long.toHexString(block.address())
                        + ". Restore with the driver and the GPU model that the snapshot was taken with.");
            }
        }
    }
}
