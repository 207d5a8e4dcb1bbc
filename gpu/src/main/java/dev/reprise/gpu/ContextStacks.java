package dev.reprise.gpu;

import dev.reprise.replay.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A copy of each thread's stack of contexts, since the driver shows only the top one. It uses no thread local and no
 * identity hash of a thread, as both are the program's state and go into snapshots.
 */
final class ContextStacks {
    private final Map<Long, Stack> stacks = new HashMap<>();
    private int sweepAt = 64;

    private record Stack(Thread thread, List<Long> contexts) {}

    synchronized void push(long context) {
        mine().add(context);
    }

    synchronized void pop() {
        List<Long> contexts = mine();
        if (!contexts.isEmpty()) {
            contexts.remove(contexts.size() - 1);
        }
    }

    /** As {@code cuCtxSetCurrent}. */
    synchronized void replaceTop(long context) {
        pop();
        if (context != 0) {
            push(context);
        }
    }

    /** Takes a destroyed context off every stack, before its value can be used again. */
    synchronized void destroyed(long context) {
        List<Long> mine = mine();
        if (!mine.isEmpty() && mine.get(mine.size() - 1) == context) {
            pop();
        }
        // Elsewhere it keeps its place until it is popped.
        for (Stack stack : stacks.values()) {
            stack.contexts.replaceAll(held -> held == context ? 0L : held);
        }
    }

    /** A context that has been destroyed is 0. */
    synchronized List<Entry.ContextStack> ofLiveThreads() {
        List<Entry.ContextStack> all = new ArrayList<>();
        for (Map.Entry<Long, Stack> entry : stacks.entrySet()) {
            List<Long> contexts = entry.getValue().contexts;
            long[] copy = new long[contexts.size()];
            for (int i = 0; i < copy.length; i++) {
                copy[i] = contexts.get(i);
            }
            if (copy.length > 0 && entry.getValue().thread.isAlive()) {
                all.add(new Entry.ContextStack(entry.getKey(), copy));
            }
        }
        return all;
    }

    private List<Long> mine() {
        Thread thread = Thread.currentThread();
        Stack stack = stacks.get(thread.getId());
        if (stack == null) {
            if (stacks.size() >= sweepAt) {
                stacks.values().removeIf(other -> !other.thread.isAlive());
                sweepAt = Math.max(sweepAt, 2 * stacks.size());
            }
            stack = new Stack(thread, new ArrayList<>());
            stacks.put(thread.getId(), stack);
        }
        return stack.contexts;
    }
}
