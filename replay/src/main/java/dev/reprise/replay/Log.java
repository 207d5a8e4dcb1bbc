package dev.reprise.replay;

import dev.reprise.replay.Entry.Resource;
import dev.reprise.replay.Entry.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The calls that would build the live resources again. It is pruned as it is written, so its length follows those
 * resources and not the age of the run. Not thread-safe.
 */
public final class Log {
    private final Map<Long, Node> nodes = new HashMap<>();

    /** What one resource, or the process, owns. */
    private static final class Node {
        final List<Setting> settings = new ArrayList<>(0);
        final Map<Long, Resource> resources = new LinkedHashMap<>();

        @Nullable
        Resource self;
    }

    public Log() {
        nodes.put(Entry.PROCESS, new Node());
    }

    /**
     * Adds an entry, in place of any that it supersedes. A resource entered again keeps what it owns.
     *
     * @return false, with nothing added, if the log does not hold the entry's owner
     */
    public boolean add(Entry entry) {
        Node owner = nodes.get(entry.owner());
        if (owner == null) {
            return false;
        }
        if (entry instanceof Resource resource) {
            Node node = nodes.get(resource.handle());
            if (node == null) {
                node = new Node();
                nodes.put(resource.handle(), node);
            }
            node.self = resource;
            owner.resources.put(resource.handle(), resource);
        } else {
            Setting setting = (Setting) entry;
            for (int i = owner.settings.size() - 1; i >= 0; i--) {
                Setting earlier = owner.settings.get(i);
                if (earlier.getClass() == setting.getClass() && earlier.slot() == setting.slot()) {
                    owner.settings.remove(i);
                }
            }
            owner.settings.add(setting);
        }
        return true;
    }

    /** Cancels a resource and all that it owns. Returns what was cancelled. */
    public List<Entry> destroy(long handle) {
        Resource resource = resource(handle);
        if (resource == null) {
            return List.of();
        }
        List<Entry> cancelled = under(handle);
        cancelled.add(resource);
        for (Entry entry : cancelled) {
            if (entry instanceof Resource gone) {
                nodes.remove(gone.handle());
            }
        }
        Node owner = nodes.get(resource.owner());
        if (owner != null) {
            owner.resources.remove(handle);
        }
        return cancelled;
    }

    public @Nullable Resource resource(long handle) {
        Node node = nodes.get(handle);
        return node == null ? null : node.self;
    }

    public List<Setting> settings(long owner) {
        Node node = nodes.get(owner);
        return node == null ? List.of() : List.copyOf(node.settings);
    }

    public List<Entry.Context> contexts() {
        List<Entry.Context> contexts = new ArrayList<>();
        Node process = nodes.get(Entry.PROCESS);
        if (process != null) {
            for (Resource resource : process.resources.values()) {
                contexts.add((Entry.Context) resource);
            }
        }
        return contexts;
    }

    /** Every entry, in an order in which they can be replayed. */
    public List<Entry> entries() {
        return under(Entry.PROCESS);
    }

    /** What a resource owns, directly or not: its settings, then each of its resources followed by what that owns. */
    public List<Entry> under(long owner) {
        List<Entry> entries = new ArrayList<>();
        collect(owner, entries);
        return entries;
    }

    private void collect(long owner, List<Entry> into) {
        Node node = nodes.get(owner);
        if (node != null) {
            into.addAll(node.settings);
            for (Resource resource : node.resources.values()) {
                into.add(resource);
                collect(resource.handle(), into);
            }
        }
    }
}
