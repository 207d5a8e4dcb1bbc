package dev.reprise.gpu.graphs;

import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The functions of host nodes, by the ids that the nodes hold. JCuda's own native record of one cannot be traced back
 * to its Java objects, and is freed at its first call. Thread-safe.
 */
final class HostFunctions implements LongConsumer {
    private final Callbacks callbacks;

    /** An entry lasts as long as its function, which holds the key, and which the nodes hold. */
    private final Map<Long, WeakReference<Function>> byId = new WeakHashMap<>();

    /** A launch may still be on its way to these when their nodes are gone. */
    private final Set<Function> notYetRun = new HashSet<>();

    /** Above the numbers whose boxes are shared. */
    private long lastId = 1L << 32;

    /** A restore makes it before the heap has been read, and fills it afterwards. */
    static final class Function {
        final Long id;

        /** JCuda's interface, the function, and its data. */
        volatile @Nullable Object[] objects = {null, null, null};

        private Function(long id) {
            this.id = id;
        }
    }

    HostFunctions(Callbacks callbacks) {
        this.callbacks = callbacks;
    }

    synchronized Function add(Class<?> type, @Nullable Object function, @Nullable Object data) {
        Function added = withId(lastId + 1);
        added.objects = new Object[] {type, function, data};
        notYetRun.add(added);
        return added;
    }

    /** Makes it if there is none. */
    synchronized Function withId(long id) {
        WeakReference<Function> known = byId.get(id);
        Function function = known == null ? null : known.get();
        if (function == null) {
            function = new Function(id);
            byId.remove(id);
            byId.put(function.id, new WeakReference<>(function));
            lastId = Math.max(lastId, id);
        }
        return function;
    }

    /** For when no launch is in flight and no capture is open. */
    synchronized void keepOnlyThoseOfNodes() {
        notYetRun.clear();
    }

    @Override
    @SuppressWarnings("CatchAndPrintStackTrace") // That is what JCuda does with the program's exception.
    public void accept(long id) {
        @Nullable Object[] objects;
        synchronized (this) {
            Function function = withId(id);
            notYetRun.remove(function);
            objects = function.objects;
        }
        if (objects[0] instanceof Class<?> type && objects[1] != null) {
            try {
                callbacks.run(type.getMethods()[0], objects[1], objects[2]);
            } catch (Throwable programs) {
                programs.printStackTrace();
            }
        }
    }
}
