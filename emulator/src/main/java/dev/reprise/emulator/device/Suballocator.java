package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Sizes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;

/** Hands out addresses by best fit from blocks that it takes on demand and gives back when empty, as the driver does. */
final class Suballocator {
    /** A block, or a part of the one with this serial number. */
    private record Piece(long start, long end, long block) {}

    private final long unit;
    private final long granule;
    private final Comparator<Piece> preference;
    private final LongUnaryOperator take;
    private final LongConsumer giveBack;

    private final List<Piece> blocks = new ArrayList<>();
    private final Map<Long, Piece> used = new HashMap<>();

    /** Oldest first, which decides between equals that the preference does not. */
    private final List<Piece> holes = new ArrayList<>();

    private long serial;

    /**
     * @param newestFirst whether it takes the best fit in the newest block that has room, and the lowest of equals, not in all
     * @param take gives the address of a new block, whose size is a multiple of {@code unit}
     */
    Suballocator(long unit, long granule, boolean newestFirst, LongUnaryOperator take, LongConsumer giveBack) {
        this.unit = unit;
        this.granule = granule;
        this.preference = Comparator.<Piece>comparingLong(hole -> newestFirst ? -hole.block : 0)
                .thenComparingLong(hole -> hole.end - hole.start)
                .thenComparingLong(hole -> newestFirst ? hole.start : 0);
        this.take = take;
        this.giveBack = giveBack;
    }

    long allocate(long bytes) {
        long size = Sizes.align(bytes, granule);
        Piece best = null;
        for (Piece hole : holes) {
            if (hole.end - hole.start >= size && (best == null || preference.compare(hole, best) < 0)) {
                best = hole;
            }
        }
        if (best == null) {
            long start = take.applyAsLong(Sizes.align(size, unit));
            best = new Piece(start, start + Sizes.align(size, unit), serial++);
            blocks.add(best);
        }
        holes.remove(best);
        if (best.start + size < best.end) {
            holes.add(new Piece(best.start + size, best.end, best.block));
        }
        used.put(best.start, new Piece(best.start, best.start + size, best.block));
        return best.start;
    }

    void free(long address) {
        Piece freed = Objects.requireNonNull(used.remove(address));
        for (Piece hole : List.copyOf(holes)) {
            if (hole.block == freed.block && (hole.end == freed.start || hole.start == freed.end)) {
                holes.remove(hole);
                freed = new Piece(Math.min(hole.start, freed.start), Math.max(hole.end, freed.end), freed.block);
            }
        }
        if (blocks.remove(freed)) {
            giveBack.accept(freed.start);
        } else {
            holes.add(freed);
        }
    }

    boolean overlaps(long address, long bytes) {
        return blocks.stream().anyMatch(block -> block.start < address + bytes && block.end > address);
    }
}
