package dev.reprise.gpu.fixed;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.reprise.cuda.Driver;
import dev.reprise.gpu.memory.Span;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Modules of one variable each, which take up a context's pool so that it has only the room that is wanted. Only modules
 * are allocated from that pool, and each new size takes the driver 6 ms to compile.
 */
final class Fillers {
    private static final int MOST_LEFTOVERS = 256;

    private final Driver driver;
    private final TreeMap<Long, Long> modules = new TreeMap<>();

    /** The pool's free room, by address. */
    private final TreeMap<Long, Span> room = new TreeMap<>();

    /** No filler spans these, so that each hole can be opened by itself. */
    private final TreeSet<Long> edges = new TreeSet<>();

    Fillers(Driver driver, List<Step> steps) {
        this.driver = driver;
        for (Step step : steps) {
            for (Span hole : step.poolHoles()) {
                edges.add(hole.address());
                edges.add(hole.end());
            }
        }
    }

    /** Takes up the room that the driver's own modules have left, if it has loaded any. It must have no free address. */
    void fillLeftovers(Plugs plugs) {
        if (tryLeftover(Block.ALIGNMENT, plugs)) {
            for (long bytes = Block.PAGE / 2; bytes >= Block.ALIGNMENT; bytes /= 4) {
                for (int left = MOST_LEFTOVERS; left > 0 && tryLeftover(bytes, plugs); ) {
                    left--;
                }
            }
        }
    }

    /** Leaves the pool the room that a step needs. */
    void prepare(Step step, Plugs plugs) {
        if (isReadyFor(step)) {
            return;
        }
        fillRoom();
        for (Span slab : step.built()) {
            plugs.open(slab);
            room.put(slab.address(), slab);
            fillRoom();
        }
        for (Span hole : step.poolHoles()) {
            unload(modules.subMap(hole.address(), hole.end()));
            room.put(hole.address(), hole);
        }
    }

    /** The step's module has been loaded. */
    void loaded(Step step) {
        for (Span slab : step.freshSlabs()) {
            room.put(slab.address(), slab);
        }
        List<Span> blocks = step.module().pooled();
        blocks.sort((a, b) -> Long.compare(a.address(), b.address()));
        for (Span block : blocks) {
            take(block);
        }
    }

    void unloadAll() {
        unload(modules);
    }

    /** As it is for modules that were loaded one after the other: the only hole starts where it should. */
    private boolean isReadyFor(Step step) {
        if (!step.built().isEmpty()
                || !step.freshSlabs().isEmpty()
                || step.poolHoles().size() > 1) {
            return false;
        }
        if (step.poolHoles().isEmpty()) {
            return true;
        }
        Span wanted = step.poolHoles().get(0);
        Span only = room.size() == 1 ? room.get(wanted.address()) : null;
        return only != null && only.bytes() >= wanted.bytes();
    }

    /** The smallest hole first, as that is where a filler goes. */
    private void fillRoom() {
        while (!room.isEmpty()) {
            Span hole = Collections.min(room.values());
            int equals = 0;
            for (Span other : room.values()) {
                equals += other.bytes() == hole.bytes() ? 1 : 0;
            }
            Long edge = edges.higher(hole.address());
            long end = edge == null ? hole.end() : Math.min(edge, hole.end());
            load(equals > 1 ? Block.ALIGNMENT : end - hole.address());
        }
    }

    private boolean tryLeftover(long bytes, Plugs plugs) {
        int before = plugs.reservations();
        long address = loadAnywhere(bytes);
        if (plugs.reservations() == before) {
            return true;
        }
        unload(modules.subMap(address, address + bytes));
        return false;
    }

    private void load(long bytes) {
        take(new Span(loadAnywhere(bytes), bytes));
    }

    private long loadAnywhere(long bytes) {
        String ptx = ".version 7.0\n.target sm_50\n.address_size 64\n.visible .global .b8 filler[" + bytes + "];\n";
        long module = driver.moduleLoadData(ptx.getBytes(US_ASCII));
        long address = driver.memory().moduleGetGlobal(module, "filler");
        modules.put(address, module);
        return address;
    }

    private void take(Span used) {
        Span hole = room.remove(used.address());
        if (hole == null) {
            throw Placement.failure("some of them", used.address());
        }
        if (hole.end() > used.end()) {
            room.put(used.end(), new Span(used.end(), hole.end() - used.end()));
        }
    }

    private void unload(Map<Long, Long> some) {
        for (long module : some.values()) {
            driver.moduleUnload(module);
        }
        some.clear();
    }
}
