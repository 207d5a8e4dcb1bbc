package dev.reprise.gpu.fixed;

import dev.reprise.gpu.memory.Allocator;
import dev.reprise.gpu.memory.Span;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Works out which holes make one of the driver's allocators put a series of items at given addresses. Each run of
 * neighbouring items gets a hole, which is widened for as long as it would be the better fit for another run's item.
 */
final class Holes {
    /**
     * An allocator. It takes the hole that fits best, or else a new container of whole units.
     *
     * @param taken where its other allocations start
     * @param byAge the containers, oldest first, if it tries the newest first and takes the lowest of equal holes.
     *     Otherwise it compares the holes of all, and takes the oldest of equals.
     */
    record Level(
            long granule,
            long unit,
            NavigableMap<Long, Span> containers,
            NavigableSet<Long> taken,
            @Nullable List<Long> byAge) {}

    private static final class Hole {
        final long start;
        final Span container;
        final boolean isFresh;
        long end;
        long limit;

        // During a trial: the room that is left, when that last changed, and the container's place by age.
        long room;
        int changed;
        int age;

        Hole(Span first, Span container, boolean isFresh) {
            this.start = first.address();
            this.end = first.end();
            this.container = container;
            this.isFresh = isFresh;
        }
    }

    private enum Trial {
        PASSED,
        WIDENED,
        FAILED
    }

    private final Level level;
    private final List<Span> items;
    private final TreeMap<Long, Hole> byAddress = new TreeMap<>();
    private final Set<Hole> byFirstUse = new LinkedHashSet<>();

    private Holes(Level level, List<Span> items) {
        this.level = level;
        this.items = items;
    }

    /**
     * The holes to open, in that order, or null if there are none that would do.
     *
     * @param fresh the addresses of the containers that the allocator is to make itself
     */
    static @Nullable List<Span> find(Level level, List<Span> items, List<Long> fresh) {
        Holes holes = new Holes(level, items);
        Trial trial = holes.layOut(fresh) ? Trial.WIDENED : Trial.FAILED;
        while (trial == Trial.WIDENED) {
            trial = holes.tryOut();
        }
        List<Span> spans = new ArrayList<>();
        for (Hole hole : holes.byFirstUse) {
            if (!hole.isFresh) {
                spans.add(new Span(hole.start, hole.end - hole.start));
            }
        }
        return trial == Trial.PASSED ? spans : null;
    }

    private boolean layOut(List<Long> fresh) {
        TreeMap<Long, Span> sorted = new TreeMap<>();
        for (Span item : items) {
            sorted.put(item.address(), item);
        }
        Hole last = null;
        for (Span item : sorted.values()) {
            if (last != null && last.end == item.address() && last.end < last.container.end()) {
                last.end = item.end();
            } else {
                Span container = level.containers.floorEntry(item.address()).getValue();
                last = new Hole(item, container, fresh.contains(container.address()));
                byAddress.put(last.start, last);
            }
        }
        for (Span item : items) {
            byFirstUse.add(holeOf(item));
        }
        for (Hole hole : byFirstUse) {
            hole.limit = limitOf(hole);
            if (hole.end > hole.limit || (hole.isFresh && hole.limit - hole.start != hole.container.bytes())) {
                return false;
            }
            hole.end = hole.isFresh ? hole.limit : hole.end;
        }
        return true;
    }

    /** Holes that touch would merge, and a container that is all hole would be given back. */
    private long limitOf(Hole hole) {
        long limit = hole.container.end();
        Long taken = level.taken.higher(hole.start);
        Map.Entry<Long, Hole> next = byAddress.higherEntry(hole.start);
        if (next != null && next.getKey() < limit) {
            limit = next.getKey() - level.granule;
        }
        limit = taken == null ? limit : Math.min(limit, taken);
        return !hole.isFresh && limit - hole.start == hole.container.bytes() ? limit - level.granule : limit;
    }

    private Trial tryOut() {
        int clock = 0;
        for (Hole hole : byFirstUse) {
            hole.room = hole.isFresh ? -1 : hole.end - hole.start;
            hole.changed = clock++;
            hole.age = level.byAge == null ? 0 : level.byAge.indexOf(hole.container.address());
        }
        for (Span item : items) {
            Hole own = holeOf(item);
            for (Hole other : byFirstUse) {
                if (!other.equals(own) && other.room >= item.bytes() && (own.room < 0 || isPreferred(other, own))) {
                    other.end += Math.max(own.room - other.room, level.granule);
                    boolean helps = own.room >= 0 && other.age == own.age && other.end <= other.limit;
                    return helps ? Trial.WIDENED : Trial.FAILED;
                }
            }
            if (own.room < 0) {
                if (item.address() != own.start
                        || Allocator.roundUp(item.bytes(), level.unit) != own.container.bytes()) {
                    return Trial.FAILED;
                }
                own.room = own.container.bytes();
                own.age = level.byAge == null ? 0 : level.byAge.size() + clock;
            }
            own.room -= item.bytes();
            own.changed = clock++;
        }
        return Trial.PASSED;
    }

    private boolean isPreferred(Hole hole, Hole other) {
        if (hole.age != other.age) {
            return hole.age > other.age;
        }
        if (hole.room != other.room) {
            return hole.room < other.room;
        }
        return level.byAge == null ? hole.changed < other.changed : hole.start < other.start;
    }

    private Hole holeOf(Span item) {
        return byAddress.floorEntry(item.address()).getValue();
    }
}
