package dev.reprise.gpu.fixed;

import dev.reprise.cuda.MemoryDriver;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.memory.Span;
import dev.reprise.gpu.os.AddressTakenException;
import dev.reprise.gpu.os.Libc;
import dev.reprise.replay.Current;
import dev.reprise.replay.Replayer;
import dev.reprise.seam.RepriseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Loads modules so that their variables are where they were. No call chooses that, so the driver is left no other room:
 * its reservations are steered to the old addresses, and all else that it could use is taken up meanwhile.
 */
final class Placement {
    private final CudaState state;
    private final List<Step> steps;

    /** Keeps the addresses from everything else in the process. */
    Placement(CudaState state, List<Layout> modules) {
        this.state = state;
        for (Span chunk : Planner.containers(modules, MemoryDriver.CHUNK).values()) {
            if (!Libc.claim(chunk.address(), chunk.bytes())) {
                throw new AddressTakenException("CUDA variables", chunk.address(), chunk.bytes());
            }
        }
        steps = Planner.plan(modules);
    }

    /** The contexts must be new, and no other thread may use the driver. */
    void load(Replayer replayer) {
        MemoryDriver driver = state.driver().memory();
        Map<Long, Fillers> byContext = new HashMap<>();
        try (MemoryDriver.Steering steering = driver.steer();
                Current first = state.enter(steps.get(0).module().context())) {
            Plugs plugs = new Plugs(driver, steering);
            for (Step step : steps) {
                long context = step.module().context();
                try (Current current = state.enter(context)) {
                    plugs.plugAll();
                    Fillers fillers = byContext.get(context);
                    if (fillers == null) {
                        fillers = new Fillers(state.driver(), steps);
                        fillers.fillLeftovers(plugs);
                        byContext.put(context, fillers);
                    }
                    makeRoom(step, plugs, fillers);
                    verify(step.module(), replayer.loadEarly(step.module().module()));
                    fillers.loaded(step);
                }
            }
            for (Map.Entry<Long, Fillers> context : byContext.entrySet()) {
                try (Current current = state.enter(context.getKey())) {
                    context.getValue().unloadAll();
                }
            }
            plugs.openAll();
        }
    }

    static RepriseException failure(String what, long address) {
        return new RepriseException("Cannot give the program's CUDA variables their old addresses: the driver put "
                + what + " at 0x" + Long.toHexString(address)
                + ". Restore with the driver and the GPU model that the snapshot was taken with.");
    }

    private static void makeRoom(Step step, Plugs plugs, Fillers fillers) {
        for (Span chunk : step.held()) {
            plugs.hold(chunk);
        }
        fillers.prepare(step, plugs);
        for (Span hole : step.chunkHoles()) {
            plugs.open(hole);
        }
        for (Span chunk : step.freshChunks()) {
            plugs.offer(chunk);
        }
    }

    private void verify(Layout module, long real) {
        for (Block block : module.blocks()) {
            Block now = Layout.locate(state.driver().memory(), real, block.name(), block.isManaged());
            if (now.address() != block.address() || now.bytes() != block.bytes()) {
                throw failure(block.name() + ", from 0x" + Long.toHexString(block.address()) + ",", now.address());
            }
        }
    }
}
