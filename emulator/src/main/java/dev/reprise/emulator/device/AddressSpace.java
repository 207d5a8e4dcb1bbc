package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.base.Sizes;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The unified address space: what is mapped where. */
final class AddressSpace {
    /** From here up the emulator picks addresses; below, programs may. Linux maps native memory far higher. */
    static final long PICKED = 0x4000_0000_0000L;

    private final NavigableMap<Long, Mapping> mappings = new TreeMap<>();
    private long next = PICKED + (new SplittableRandom().nextLong(1L << 21) << 21);
    private long ids;

    /** Addresses are never reused, and never adjacent, so that a dangling pointer or an overrun is caught. */
    long pick(long bytes, long alignment) {
        long start = Sizes.align(next, alignment);
        next = start + bytes + 1;
        return start;
    }

    Mapping add(Mapping mapping) {
        mapping.id = ++ids;
        mappings.put(mapping.start, mapping);
        return mapping;
    }

    void remove(Mapping mapping) {
        mappings.remove(mapping.start);
        mapping.release.run();
    }

    void removeAllOf(Context context) {
        for (Mapping mapping : List.copyOf(mappings.values())) {
            if (mapping.context == context) {
                remove(mapping);
            }
        }
    }

    @Nullable
    Mapping find(long address) {
        Map.Entry<Long, Mapping> entry = mappings.floorEntry(address);
        return entry != null && address < entry.getValue().end() ? entry.getValue() : null;
    }

    /** The mappings that share a byte with a range, in order. */
    List<Mapping> overlapping(long address, long bytes) {
        Mapping first = find(address);
        return List.copyOf(mappings.subMap(first == null ? address : first.start, address + bytes)
                .values());
    }

    /** The mapping of an address that a copy may use. */
    Mapping accessible(long address, Result otherwise) {
        Mapping mapping = find(address);
        if (mapping == null || mapping.access == 0) {
            throw otherwise.at(address, mapping == null ? "is not mapped" : "is mapped without access");
        }
        return mapping;
    }
}
