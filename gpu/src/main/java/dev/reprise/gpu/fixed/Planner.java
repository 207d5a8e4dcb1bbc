package dev.reprise.gpu.fixed;

import static dev.reprise.cuda.MemoryDriver.CHUNK;
import static dev.reprise.gpu.fixed.Block.PAGE;

import dev.reprise.gpu.memory.Allocator;
import dev.reprise.gpu.memory.Span;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Plans how a restore gives variables their addresses. The driver puts small ones in a pool of pages, and those pages
 * and large variables in chunks. Which pages and chunks were there before a module, and in which order, is not known, so
 * the likely answers are tried in turn.
 */
final class Planner {
    private static final int MOST_ORDERS = 200;
    private static final int MOST_CHOICES = 1 << 8;
    private static final long MANAGED_ALIGNMENT = 512;

    private final TreeMap<Long, Span> chunks;

    // What the steps so far have left: where allocations start, and the chunks, oldest first.
    private final TreeSet<Long> inPool = new TreeSet<>();
    private final TreeSet<Long> inChunks = new TreeSet<>();
    private final List<Long> byAge = new ArrayList<>();

    private Planner(TreeMap<Long, Span> chunks) {
        this.chunks = chunks;
    }

    /** A step for each module. Throws if there is no way, which a checkpoint thus finds out. */
    static List<Step> plan(List<Layout> modules) {
        checkManaged(modules);
        TreeMap<Long, Span> chunks = chunksOf(modules);
        List<Span> older = olderThanTheirModules(modules, chunks);
        Random random = new Random(0);
        List<Step> steps = new ArrayList<>();
        for (int order = 0; order < MOST_ORDERS; order++) {
            // The rest are reserved when they are first needed.
            int early = order == 0 ? older.size() : random.nextInt(older.size() + 1);
            steps = new Planner(chunks).plan(modules, older.subList(0, early));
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

    /** By address. Those that a variable spans count as one. */
    static TreeMap<Long, Span> chunksOf(List<Layout> modules) {
        TreeMap<Long, Block> blocks = new TreeMap<>();
        for (Layout module : modules) {
            for (Block block : module.blocks()) {
                blocks.put(block.address(), block);
            }
        }
        TreeMap<Long, Span> chunks = new TreeMap<>();
        for (Block block : blocks.values()) {
            boolean continues =
                    !chunks.isEmpty() && block.address() < chunks.lastEntry().getValue().end();
            long start = continues ? chunks.lastKey() : block.address() & -CHUNK;
            chunks.put(start, new Span(start, Allocator.roundUp(block.address() + block.bytes(), CHUNK) - start));
        }
        return chunks;
    }

    /** The chunks that no load can have made. The highest come first, as Linux hands out addresses downwards. */
    private static List<Span> olderThanTheirModules(List<Layout> modules, TreeMap<Long, Span> chunks) {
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
        for (Span chunk : older) {
            byAge.add(chunk.address());
        }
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
        Set<Long> newPages = new LinkedHashSet<>();
        Set<Long> newChunks = new LinkedHashSet<>();
        List<Span> managedChunks = new ArrayList<>();
        for (Block block : module.blocks()) {
            if (block.isPooled() && !inChunks.contains(block.address() & -PAGE)) {
                newPages.add(block.address() & -PAGE);
            }
            if (!block.isManaged() && !byAge.contains(chunkAt(block.address()).address())) {
                newChunks.add(chunkAt(block.address()).address());
            } else if (block.isManaged() && chunks.containsKey(block.address())) {
                managedChunks.add(chunkAt(block.address()));
            }
        }
        // A bit for each of those that is to be there before the load.
        long choices = Math.min(MOST_CHOICES, 1L << Math.min(Integer.SIZE, newPages.size() + newChunks.size()));
        for (int choice = 0; choice < choices; choice++) {
            Step step = tryOut(module, newPages, newChunks, choice);
            // Which of the two kinds the driver reserves first is not known.
            if (step != null && (managedChunks.isEmpty() || step.freshChunks().isEmpty())) {
                enter(step);
                step.freshChunks().addAll(managedChunks);
                return step;
            }
        }
        return null;
    }

    private @Nullable Step tryOut(Layout module, Set<Long> newPages, Set<Long> newChunks, int choice) {
        List<Long> built = new ArrayList<>();
        List<Long> freshPages = new ArrayList<>();
        List<Span> held = new ArrayList<>();
        List<Span> freshChunks = new ArrayList<>();
        List<Long> ages = new ArrayList<>(byAge);
        int bits = choice;
        for (long page : newPages) {
            ((bits & 1) == 0 ? freshPages : built).add(page);
            bits >>= 1;
        }
        Set<Long> fresh = new HashSet<>();
        for (long chunk : newChunks) {
            ((bits & 1) == 0 ? freshChunks : held).add(chunkAt(chunk));
            ((bits & 1) == 0 ? fresh : ages).add(chunk);
            bits >>= 1;
        }
        List<Span> pooled = new ArrayList<>();
        List<Span> paged = new ArrayList<>();
        for (Block block : module.blocks()) {
            if (block.isPooled()) {
                pooled.add(block.footprint());
            }
            if (block.isLarge() || freshPages.contains(block.address())) {
                Span item = block.isLarge() ? block.footprint() : new Span(block.address(), PAGE);
                if (fresh.contains(item.address())
                        && Allocator.roundUp(item.bytes(), CHUNK) != chunkAt(item.address()).bytes()) {
                    return null;
                }
                paged.add(item);
            }
        }
        for (long page : built) {
            if (fresh.contains(chunkAt(page).address())) {
                return null;
            }
        }
        TreeSet<Long> taken = new TreeSet<>(inChunks);
        taken.addAll(built);
        Holes.Level pool = new Holes.Level(Block.ALIGNMENT, address -> new Span(address & -PAGE, PAGE), inPool, null);
        List<Span> poolHoles = Holes.find(pool, pooled, new HashSet<>(freshPages));
        List<Span> pageHoles = Holes.find(new Holes.Level(PAGE, this::chunkAt, taken, ages), paged, fresh);
        return poolHoles == null || pageHoles == null
                ? null
                : new Step(module, held, built, poolHoles, pageHoles, freshPages, freshChunks);
    }

    private void enter(Step step) {
        for (List<Span> made : List.of(step.held(), step.freshChunks())) {
            for (Span chunk : made) {
                byAge.add(chunk.address());
            }
        }
        for (Block block : step.module().blocks()) {
            if (block.isPooled()) {
                inPool.add(block.address());
            }
            inChunks.add(block.address() & -PAGE);
        }
    }

    private Span chunkAt(long address) {
        return chunks.floorEntry(address).getValue();
    }
}
