package dev.reprise.agent.crac;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** The global context's resources, in the order of their registration. As in CRaC, they are held weakly. */
final class Registry {
    private final List<WeakReference<Object>> resources = new ArrayList<>();
    private int sizeWhenPruned;

    synchronized void add(Object resource) {
        if (resources.size() > 2 * sizeWhenPruned) {
            resources.removeIf(reference -> reference.refersTo(null));
            sizeWhenPruned = resources.size();
        }
        resources.add(new WeakReference<>(resource));
    }

    synchronized List<Object> live() {
        List<Object> live = new ArrayList<>();
        for (WeakReference<Object> reference : resources) {
            Object resource = reference.get();
            if (resource != null) {
                live.add(resource);
            }
        }
        return live;
    }
}
