package dev.reprise.gpu;

import dev.reprise.replay.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The reasons to refuse a checkpoint that calls have given. Thread-safe. */
public final class Obstacles {
    /** By owner, then by the name of the thing that is in the way. */
    private final Map<Long, Map<String, String>> reasons = new HashMap<>();

    /** Stands for good. */
    public void add(String reason) {
        add(Entry.PROCESS, reason, reason);
    }

    /** Stands until {@code thing} is lifted or its owner is destroyed. */
    public synchronized void add(long owner, String thing, String reason) {
        reasons.computeIfAbsent(owner, unused -> new LinkedHashMap<>()).put(thing, reason);
    }

    public synchronized void lift(String thing) {
        for (Map<String, String> owned : reasons.values()) {
            owned.remove(thing);
        }
    }

    public synchronized void liftOwnedBy(long owner) {
        if (owner != Entry.PROCESS) {
            reasons.remove(owner);
        }
    }

    /** Each reason once. */
    synchronized List<String> list() {
        Set<String> distinct = new LinkedHashSet<>();
        for (Map<String, String> owned : reasons.values()) {
            distinct.addAll(owned.values());
        }
        return new ArrayList<>(distinct);
    }
}
