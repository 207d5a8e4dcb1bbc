package dev.reprise.gpu;

import dev.reprise.gpu.image.ModuleImage;
import dev.reprise.replay.Entry;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Finds the modules that keep state of their own. Each image is read once, and not before a checkpoint needs it. */
final class ModuleCheck {
    private IdentityHashMap<byte[], List<String>> checked = new IdentityHashMap<>();

    synchronized List<String> obstacles(List<Entry> entries) {
        IdentityHashMap<byte[], List<String>> live = new IdentityHashMap<>();
        List<String> all = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry instanceof Entry.LoadedModule module) {
                List<String> reasons = checked.get(module.image());
                if (reasons == null) {
                    reasons = check(ModuleImage.inspect(module.image()));
                }
                live.put(module.image(), reasons);
                all.addAll(reasons);
            }
        }
        checked = live;
        return all;
    }

    private static List<String> check(ModuleImage image) {
        List<String> reasons = new ArrayList<>();
        if (!image.variables().isEmpty()) {
            reasons.add("A loaded CUDA module has __device__ or __managed__ variables, which Reprise cannot save: "
                    + String.join(", ", image.variables())
                    + ". Keep that data in memory from cuMemAlloc, or declare read-only tables __constant__.");
        }
        if (image.allocates()) {
            reasons.add("A loaded CUDA module calls malloc or new in a kernel, and Reprise cannot save that heap."
                    + " Allocate with cuMemAlloc.");
        }
        if (image.callsIndirectly()) {
            reasons.add("A loaded CUDA module calls through function pointers, which would be stale after a restore."
                    + " Keep an index in their place, and switch on it.");
        }
        if (image.isOpaque()) {
            reasons.add("Reprise cannot read the image of a loaded CUDA module, to see whether it has variables."
                    + " Load PTX, a cubin, or a fatbin built with nvcc --no-compress.");
        }
        return reasons;
    }
}
