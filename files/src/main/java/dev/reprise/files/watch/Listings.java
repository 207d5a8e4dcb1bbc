package dev.reprise.files.watch;

import dev.reprise.hooks.FileCalls;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The names that directory streams have yet to give, once a checkpoint has read them ahead. A position would not do:
 * a copy of a directory lists in another order.
 */
public final class Listings implements FileCalls.Listings {
    private final Map<Object, Queue<byte[]>> ahead = new WeakHashMap<>();

    public synchronized boolean isAhead(Object stream) {
        return ahead.containsKey(stream);
    }

    /** From now on the stream gives what is in this queue, and nothing else. */
    public synchronized Queue<byte[]> namesOf(Object stream) {
        FileCalls.listWith(this);
        return ahead.computeIfAbsent(stream, key -> new ArrayDeque<>());
    }

    @Override
    public synchronized byte @Nullable [] next(byte @Nullable [] real, Object stream) {
        Queue<byte[]> names = ahead.get(stream);
        return names == null ? real : names.poll();
    }
}
