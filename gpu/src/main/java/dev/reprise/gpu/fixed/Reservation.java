package dev.reprise.gpu.fixed;

import static dev.reprise.cuda.MemoryDriver.CHUNK;

import dev.reprise.gpu.memory.Allocator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Whole chunks that the driver must reserve as one, because variables were in them. */
final class Reservation {
    final long address;
    long end;

    /** The module of the lowest block. */
    final Layout module;

    /** Whether loading that module makes the driver reserve just this, and no other module needs it first. */
    boolean comesWithModule;

    private Reservation(Block lowest, Layout module) {
        this.address = lowest.address() & -CHUNK;
        this.end = Allocator.roundUp(lowest.address() + lowest.bytes(), CHUNK);
        this.module = module;
        comesWithModule = lowest.address() == address && !lowest.isPooled();
    }

    long bytes() {
        return end - address;
    }

    /** In address order. */
    static List<Reservation> of(List<Layout> layouts) {
        TreeMap<Long, Map.Entry<Block, Layout>> blocks = new TreeMap<>();
        for (Layout layout : layouts) {
            for (Block block : layout.blocks()) {
                blocks.put(block.address(), Map.entry(block, layout));
            }
        }
        List<Reservation> all = new ArrayList<>();
        for (Map.Entry<Block, Layout> entry : blocks.values()) {
            if (all.isEmpty() || entry.getKey().address() >= all.get(all.size() - 1).end) {
                all.add(new Reservation(entry.getKey(), entry.getValue()));
            } else {
                all.get(all.size() - 1).add(entry.getKey(), entry.getValue());
            }
        }
        return all;
    }

    private void add(Block block, Layout owner) {
        long blockEnd = block.address() + block.bytes();
        comesWithModule &=
                block.isManaged() || (block.isLarge() && owner.module() == module.module() && blockEnd <= end);
        end = Math.max(end, Allocator.roundUp(blockEnd, CHUNK));
    }
}
