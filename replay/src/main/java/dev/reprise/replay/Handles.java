package dev.reprise.replay;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Translates between stable handles, which the program holds, and real ones, which this process's driver knows.
 *
 * <p>A handle's stable value is the driver's own from when it was created, so the two differ only after a restore, and
 * only those that differ are stored. Thread-safe; translating to a real handle neither locks nor allocates.
 */
public final class Handles {
    /** Above every address, so that adding it gives a value that the driver never returns. */
    private static final long COLLISION_STEP = 1L << 57;

    private final Map<Long, Alias> byReal = new HashMap<>();
    private volatile AtomicReferenceArray<@Nullable Link> byStable = new AtomicReferenceArray<>(64);
    private volatile boolean identity = true;

    /** A stable handle that differs from its real one. */
    public static final class Alias {
        private final long stable;
        private final long real;

        /** For the caller to keep its own form of the real handle in. */
        public volatile @Nullable Object cached;

        private Alias(long stable, long real) {
            this.stable = stable;
            this.real = real;
        }

        public long real() {
            return real;
        }
    }

    /** Chains are immutable, so readers can follow one while it is being replaced. */
    private record Link(Alias alias, @Nullable Link next) {}

    /** Whether every handle so far has been its own real one. */
    public boolean isIdentity() {
        return identity;
    }

    public @Nullable Alias alias(long stable) {
        AtomicReferenceArray<@Nullable Link> table = byStable;
        for (Link link = table.get(bucket(stable, table)); link != null; link = link.next) {
            if (link.alias.stable == stable) {
                return link.alias;
            }
        }
        return null;
    }

    public long real(long stable) {
        Alias alias = alias(stable);
        return alias == null ? stable : alias.real;
    }

    /** The stable value of a handle that the driver returned. A new one gets another if its own value is taken. */
    public synchronized long stable(long real) {
        Alias known = byReal.get(real);
        if (known != null) {
            return known.stable;
        }
        long stable = real;
        while (alias(stable) != null) {
            stable += COLLISION_STEP;
        }
        bind(stable, real);
        return stable;
    }

    /** Says what a stable handle has become in this process. */
    public synchronized void bind(long stable, long real) {
        if (stable == real) {
            return;
        }
        Alias alias = new Alias(stable, real);
        byReal.put(real, alias);
        if (byReal.size() > byStable.length()) {
            AtomicReferenceArray<@Nullable Link> larger = new AtomicReferenceArray<>(byStable.length() * 4);
            for (Alias each : byReal.values()) {
                insert(each, larger);
            }
            byStable = larger;
        } else {
            insert(alias, byStable);
        }
        identity = false;
    }

    /** Forgets a destroyed handle, both of whose values the driver may now use again. */
    public synchronized void remove(long stable) {
        int bucket = bucket(stable, byStable);
        Link kept = null;
        for (Link link = byStable.get(bucket); link != null; link = link.next) {
            if (link.alias.stable == stable) {
                byReal.remove(link.alias.real);
            } else {
                kept = new Link(link.alias, kept);
            }
        }
        byStable.set(bucket, kept);
    }

    private static void insert(Alias alias, AtomicReferenceArray<@Nullable Link> table) {
        int bucket = bucket(alias.stable, table);
        table.set(bucket, new Link(alias, table.get(bucket)));
    }

    private static int bucket(long stable, AtomicReferenceArray<@Nullable Link> table) {
        // Handles are aligned addresses, so their low bits must be mixed with the rest.
        return (int) ((stable * 0x9e3779b97f4a7c15L) >>> 32) & (table.length() - 1);
    }
}
