package dev.reprise.jvm.heap;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.vm.Internals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds the JDK's hash tables whose keys could not get their identity hashes back. That happens only to objects of
 * the environment, such as a class that this JVM had hashed before the restore.
 */
final class HashTables {
    /** How deep inside a key, such as a record of a list of classes, to look. */
    private static final int KEY_DEPTH = 4;

    private static final Class<?> FIXED_SET = Set.of(1, 2, 3).getClass();
    private static final Class<?> FIXED_MAP = Map.of(1, 1, 2, 2).getClass();

    private final Set<Object> rehashed;
    private final Map<Class<?>, Fields> keyFields = new HashMap<>();

    private HashTables(Set<Object> rehashed) {
        this.rehashed = rehashed;
    }

    static Runnable repair(List<Object> objects, Set<Object> rehashed) {
        List<Object> tables = new ArrayList<>();
        for (Object object : rehashed.isEmpty() ? List.of() : objects) {
            if (object instanceof HashMap
                    || object instanceof Hashtable
                    || object instanceof WeakHashMap
                    || object instanceof IdentityHashMap
                    || object instanceof ConcurrentHashMap
                    || object.getClass() == FIXED_SET
                    || object.getClass() == FIXED_MAP) {
                tables.add(object);
            }
        }
        HashTables repair = new HashTables(rehashed);
        // The last found first: a table may be part of another's key.
        return () -> {
            for (int i = tables.size() - 1; i >= 0; i--) {
                repair.rebuildIfNeeded(tables.get(i));
            }
        };
    }

    private void rebuildIfNeeded(Object table) {
        for (Object key : table instanceof Map<?, ?> map ? map.keySet() : (Set<?>) table) {
            if (holdsRehashed(key, table instanceof IdentityHashMap ? 0 : KEY_DEPTH)) {
                rebuild(table);
                return;
            }
        }
    }

    private static void rebuild(Object table) {
        if (table.getClass() == FIXED_SET) {
            copyField(Set.of(((Set<?>) table).toArray()), table, "elements");
        } else if (table.getClass() == FIXED_MAP) {
            copyField(Map.copyOf(new HashMap<>((Map<?, ?>) table)), table, "table");
        } else {
            reinsert((Map<?, ?>) table);
        }
    }

    private static <K, V> void reinsert(Map<K, V> map) {
        List<K> keys = new ArrayList<>(map.keySet());
        List<V> values = new ArrayList<>(map.values());
        map.clear();
        for (int i = 0; i < keys.size(); i++) {
            map.put(keys.get(i), values.get(i));
        }
    }

    private static void copyField(Object from, Object to, String field) {
        UNSAFE.putReference(to, Internals.offset(to.getClass(), field), Internals.get(from, to.getClass(), field));
    }

    private boolean holdsRehashed(@Nullable Object key, int depth) {
        if (key == null || (depth > 0 && (key instanceof String || key instanceof Number))) {
            return false;
        } else if (rehashed.contains(key)) {
            return true;
        } else if (depth == 0 || key instanceof Class || key instanceof Enum || key instanceof Thread) {
            return false;
        }
        for (Object part : parts(key)) {
            if (holdsRehashed(part, depth - 1)) {
                return true;
            }
        }
        return false;
    }

    private List<Object> parts(Object key) {
        if (key instanceof Object[] elements) {
            return Arrays.asList(elements);
        }
        return keyFields
                .computeIfAbsent(key.getClass(), HashTables::hashedFields)
                .references(key);
    }

    /** None for a class that hashes by identity. */
    private static Fields hashedFields(Class<?> type) {
        try {
            boolean byValue = type.getMethod("hashCode").getDeclaringClass() != Object.class;
            return Fields.ofInstances(type, field -> byValue);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }
}
