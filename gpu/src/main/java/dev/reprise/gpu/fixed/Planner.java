package dev.reprise.gpu.fixed;

import static dev.reprise.cuda.MemoryDriver.CHUNK;
import static dev.reprise.gpu.fixed.Block.PAGE;

import dev.reprise.gpu.memory.Allocator;
import dev.reprise.gpu.memory.Span;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Plans how a restore gives variables their addresses. The driver puts them in its context's pool, which takes slabs of
 * whole pages from chunks. Which slabs and chunks were there before a module, and in which order, is not known, so
 * the likely answers are tried in turn.
 */
final class Planner {
    private static final int MOST_ORDERS = 200;
    private static final int MOST_CHOICES = 8;
    private static final long MANAGED_ALIGNMENT = 512;

    private final NavigableMap<Long, Span> slabs;
    private final NavigableMap<Long, Span> chunks;

    // What the steps so far have left: where allocations start, and the chunks, oldest first.
    private final TreeSet<Long> inPool = new TreeSet<>();
    private final TreeSet<Long> inChunks = new TreeSet<>();
    private final List<Long> byAge = new ArrayList<>();

    private Planner(NavigableMap<Long, Span> slabs, NavigableMap<Long, Span> chunks) {
        this.slabs = slabs;
        this.chunks = chunks;
    }

    /** A step for each module. Throws if there is no way, which a checkpoint thus finds out. */
    static List<Step> plan(List<Layout> modules) {
        checkManaged(modules);
        NavigableMap<Long, Span> slabs = containers(modules, PAGE);
        NavigableMap<Long, Span> chunks = containers(modules, CHUNK);
        List<Span> older = olderThanTheirModules(modules, chunks);
        Random random = new Random(0);
        List<Step> steps = new ArrayList<>();
        for (int order = 0; order < MOST_ORDERS; order++) {
            // The rest are reserved when they are first needed.
            int early = order == 0 ? older.size() : random.nextInt(older.size() + 1);
            steps = new Planner(slabs, chunks).plan(modules, older.subList(0, early));
            if (steps.size() == modules.size()) {
                return steps;
            }
            Collections.shuffle(older, random);
        }
        throw new RepriseException("The CUDA module with the variable "
                + modules.get(steps.size()).blocks().get(0).name() + " is scattered over the gaps that unloaded modules"
                + " left, so that a restore could not give its variables their addresses. Unload it, load it before"
                + " unloading others, or keep large arrays in memory from cuMemAlloc.");
    }

    /** The pages or chunks that hold variables, by address. Those that one variable spans count as one. */
    static NavigableMap<Long, Span> containers(List<Layout> modules, long unit) {
        TreeMap<Long, Block> blocks = new TreeMap<>();
        for (Layout module : modules) {
            for (Block block : module.blocks()) {
                blocks.put(block.address(), block);
            }
        }
        TreeMap<Long, Span> containers = new TreeMap<>();
        long start = 0;
        long end = 0;
        for (Block block : blocks.values()) {
            start = block.address() < end ? start : block.address() & -unit;
            end = Allocator.roundUp(block.address() + block.bytes(), unit);
            containers.put(start, new Span(start, end - start));
        }
        return containers;
    }

    /** The chunks that no load can have made. The highest come first, as Linux hands out addresses downwards. */
    private static List<Span> olderThanTheirModules(List<Layout> modules, NavigableMap<Long, Span> chunks) {
        TreeMap<Long, Span> older = new TreeMap<>(chunks);
        Set<Long> used = new HashSet<>();
        for (Layout module : modules) {
            for (Block block : module.blocks()) {
                if (used.add(chunks.floorKey(block.address()))) {
                    older.remove(block.address());
                }
            }
        }
        return new ArrayList<>(older.descendingMap().values());
    }

    /** Managed variables have an allocator of their own, which only fills chunks from their start. */
    private static void checkManaged(List<Layout> modules) {
        Set<Long> next = new HashSet<>();
        for (Layout module : modules) {
            for (Block block : module.blocks()) {
                if (!block.isManaged()) {
                    continue;
                }
                if (block.address() % CHUNK != 0 && !next.contains(block.address())) {
                    throw new RepriseException("The __managed__ variable " + block.name() + " lies behind memory that"
                            + " has been freed, so that a restore could not give it its address. Unload no module that"
                            + " has __managed__ variables while a later one is loaded, or use cuMemAllocManaged.");
                }
                for (long alignment : new long[] {Block.ALIGNMENT, MANAGED_ALIGNMENT, PAGE}) {
                    next.add(Allocator.roundUp(block.address() + block.bytes(), alignment));
                }
            }
        }
    }

    /** Stops before the first module for which it finds no step. */
    private List<Step> plan(List<Layout> modules, List<Span> older) {
        byAge.addAll(addresses(older));
        List<Step> steps = new ArrayList<>();
        for (Layout module : modules) {
            Step step = plan(module);
            if (step == null) {
                break;
            }
            if (steps.isEmpty()) {
                step.held().addAll(0, older);
            }
            steps.add(step);
        }
        return steps;
    }

    private @Nullable Step plan(Layout module) {
        Map<Long, Span> newSlabs = new LinkedHashMap<>();
        Map<Long, Span> newChunks = new LinkedHashMap<>();
        List<Span> managedChunks = new ArrayList<>();
        for (Block block : module.blocks()) {
            Span slab = slabs.floorEntry(block.address()).getValue();
            Span chunk = chunks.floorEntry(block.address()).getValue();
            if (block.isManaged() && chunk.address() == block.address()) {
                managedChunks.add(chunk);
            }
            if (!block.isManaged() && !inChunks.contains(slab.address())) {
                newSlabs.put(slab.address(), slab);
            }
            if (!block.isManaged() && !byAge.contains(chunk.address())) {
                newChunks.put(chunk.address(), chunk);
            }
        }
        for (int choice = 0; choice < 1 << Math.min(MOST_CHOICES, newSlabs.size() + newChunks.size()); choice++) {
            Step step = new Step(module);
            int left = divide(newSlabs.values(), choice, module, step.built(), step.freshSlabs());
            left = divide(newChunks.values(), left, module, step.held(), step.freshChunks());
            // Which of the two kinds of chunk the driver reserves first is not known.
            if (left == 0 && (managedChunks.isEmpty() || step.freshChunks().isEmpty()) && findHoles(step)) {
                enter(step);
                step.freshChunks().addAll(managedChunks);
                return step;
            }
        }
        return null;
    }

    /**
     * Sorts containers by whether they are there before the load. For each that starts with one of the module's variables,
     * a bit decides. Returns the bits that are left.
     */
    private static int divide(Collection<Span> all, int bits, Layout module, List<Span> before, List<Span> during) {
        int left = bits;
        for (Span container : all) {
            boolean mayBeFresh = false;
            for (Block block : module.blocks()) {
                mayBeFresh |= block.address() == container.address();
            }
            (mayBeFresh && (left & 1) == 0 ? during : before).add(container);
            left >>= mayBeFresh ? 1 : 0;
        }
        return left;
    }

    private boolean findHoles(Step step) {
        List<Long> fresh = addresses(step.freshChunks());
        for (Span slab : step.built()) {
            // The driver gives a chunk back when all of it is opened.
            Span chunk = chunks.floorEntry(slab.address()).getValue();
            if (fresh.contains(chunk.address()) || slab.bytes() == chunk.bytes()) {
                return false;
            }
        }
        TreeSet<Long> taken = new TreeSet<>(inChunks);
        taken.addAll(addresses(step.built()));
        List<Long> ages = new ArrayList<>(byAge);
        ages.addAll(addresses(step.held()));
        Holes.Level inSlabs = new Holes.Level(Block.ALIGNMENT, PAGE, slabs, inPool, null);
        List<Span> poolHoles = Holes.find(inSlabs, step.module().pooled(), addresses(step.freshSlabs()));
        List<Span> chunkHoles = Holes.find(new Holes.Level(PAGE, CHUNK, chunks, taken, ages), step.freshSlabs(), fresh);
        if (poolHoles == null || chunkHoles == null) {
            return false;
        }
        step.poolHoles().addAll(poolHoles);
        step.chunkHoles().addAll(chunkHoles);
        return true;
    }

    private void enter(Step step) {
        byAge.addAll(addresses(step.held()));
        byAge.addAll(addresses(step.freshChunks()));
        inChunks.addAll(addresses(step.built()));
        inChunks.addAll(addresses(step.freshSlabs()));
        inPool.addAll(addresses(step.module().pooled()));
    }

    private static List<Long> addresses(List<Span> spans) {
        List<Long> addresses = new ArrayList<>();
        for (Span span : spans) {
            addresses.add(span.address());
        }
        return addresses;
    }
}
