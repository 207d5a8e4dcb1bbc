package dev.reprise.programs;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Holds references of every strength, and thread-local values. */
public final class Weak {
    static final ThreadLocal<ThreadLocal<List<Integer>>> OUTER = new ThreadLocal<>();
    static final InheritableThreadLocal<String> INHERITED = new InheritableThreadLocal<>();
    static final ReentrantReadWriteLock LOCK = new ReentrantReadWriteLock();

    private Weak() {}

    public static void main(String[] args) throws Exception {
        List<List<Object>> deep = List.of(List.of(new int[0]));
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> kept = new WeakReference<>(deep.get(0).get(0), queue);
        Reference<Object> soft = new SoftReference<>(deep);
        Reference<Object> phantom = new PhantomReference<>(deep, queue);
        Reference<Object> lost = new WeakReference<>(new Socket(), queue);
        Reference<Object> cleared = new WeakReference<>(deep, queue);
        cleared.clear();
        ReferenceQueue<Object> filled = new ReferenceQueue<>();
        Reference<Object> first = new WeakReference<>(deep, filled);
        first.enqueue();
        new WeakReference<>(deep, filled).enqueue();
        Map<Object, Integer> map = new WeakHashMap<>(Map.of("literal", 1, Weak.class, 2, 7, 3, deep, 4));
        map.put(new Object(), 5);
        map.put(null, 6);
        OUTER.set(ThreadLocal.withInitial(ArrayList::new));
        INHERITED.set("inherited");
        new ThreadLocal<Socket>().set(new Socket());
        LOCK.readLock().lock();

        for (int step = 0; step < 3; step++) {
            OUTER.get().get().add(step);
            Steps.print(OUTER.get().get() + " " + INHERITED.get() + " " + LOCK.getReadHoldCount());
        }

        System.gc();
        Steps.print((queue.remove() == lost) + " " + queue.poll() + " " + lost.get() + " " + cleared.get());
        Steps.print((kept.get() == deep.get(0).get(0)) + " " + (soft.get() == deep) + " " + phantom.refersTo(deep));
        Steps.print((filled.poll() == first) + " " + (filled.poll() == first) + " " + filled.poll());
        while (map.containsValue(5)) {
            Thread.sleep(1);
        }
        Steps.print(new TreeSet<>(map.values()) + " " + map.get("literal") + map.get(Weak.class) + map.get(deep));
    }
}
