package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Sizes;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;

/** Hands out addresses by best fit from blocks that it takes on demand and gives back when empty, as the driver does. */
final class Suballocator {
    private final long unit;
    private final long granule;
    private final LongUnaryOperator take;
    private final LongConsumer giveBack;

    /** Both hold ends by starts. */
    private final TreeMap<Long, Long> blocks = new TreeMap<>();

    private final TreeMap<Long, Long> used = new TreeMap<>();

    /** @param take gives the address of a new block, whose size is a multiple of {@code unit} */
    Suballocator(long unit, long granule, LongUnaryOperator take, LongConsumer giveBack) {
        this.unit = unit;
        this.granule = granule;
        this.take = take;
        this.giveBack = giveBack;
    }

    long allocate(long bytes) {
        long size = Sizes.align(bytes, granule);
        long best = 0;
        long bestRoom = Long.MAX_VALUE;
        for (Map.Entry<Long, Long> block : blocks.entrySet()) {
            TreeMap<Long, Long> taken = new TreeMap<>(used.subMap(block.getKey(), block.getValue()));
            taken.put(block.getValue(), block.getValue());
            long at = block.getKey();
            for (Map.Entry<Long, Long> next : taken.entrySet()) {
                long room = next.getKey() - at;
                if (room >= size && room < bestRoom) {
                    best = at;
                    bestRoom = room;
                }
                at = next.getValue();
            }
        }
        if (best == 0) {
            best = take.applyAsLong(Sizes.align(size, unit));
            blocks.put(best, best + Sizes.align(size, unit));
        }
        used.put(best, best + size);
        return best;
    }

    void free(long address) {
        used.remove(address);
        Map.Entry<Long, Long> block = blocks.floorEntry(address);
        if (used.subMap(block.getKey(), block.getValue()).isEmpty()) {
            blocks.remove(block.getKey());
            giveBack.accept(block.getKey());
        }
    }

    boolean overlaps(long address, long bytes) {
        Map.Entry<Long, Long> below = blocks.lowerEntry(address + bytes);
        return below != null && below.getValue() > address;
    }
}
