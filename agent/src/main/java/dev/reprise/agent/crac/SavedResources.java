package dev.reprise.agent.crac;

import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Saves the registered resources, those that are owed an {@code afterRestore}, and the thread that owes it. */
final class SavedResources implements Handler {
    private final Crac crac;
    private final Registry registry;

    SavedResources(Crac crac, Registry registry) {
        this.crac = crac;
        this.registry = registry;
    }

    @Override
    public String name() {
        return "CRaC resources";
    }

    /** A lock that a callback holds across the checkpoint refers to it. */
    @Override
    public Map<String, Supplier<Object>> singles() {
        return Map.of("CRaC thread", crac::notifier);
    }

    @Override
    public void write(HeapWriter heap) {
        write(registry.live(), heap);
        Round round = crac.round();
        if (round == null
                || (round.notifier() instanceof Notifier && round.resources().isEmpty())) {
            heap.write(null);
        } else {
            heap.writeRoot(round.notifier(), "the thread in Core.checkpointRestore");
            write(round.resources(), heap);
        }
    }

    @Override
    public void read(HeapReader heap) {
        readResources(heap).forEach(registry::add);
        if (heap.read() instanceof Thread notifier) {
            crac.continueRound(notifier, readResources(heap));
        }
    }

    private static void write(List<Object> resources, HeapWriter heap) {
        heap.out().writeCount(resources.size());
        resources.forEach(resource -> heap.writeRoot(resource, "A CRaC resource"));
    }

    private static List<Object> readResources(HeapReader heap) {
        List<Object> resources = new ArrayList<>();
        for (int left = heap.in().readCount(); left > 0; left--) {
            resources.add(Objects.requireNonNull(heap.read()));
        }
        return resources;
    }
}
