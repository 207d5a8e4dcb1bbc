package dev.reprise.gpu;

import dev.reprise.gpu.image.ModuleImage;
import dev.reprise.replay.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Finds what keeps modules from being saved. Each image is read once, and not before it has to be. */
public final class ModuleCheck {
    /** Arrays are their own identity, and an image goes when its module does. */
    private final Map<byte[], ModuleImage> inspected = new WeakHashMap<>();

    public synchronized ModuleImage of(Entry.LoadedModule module) {
        return inspected.computeIfAbsent(module.image(), ModuleImage::inspect);
    }

    List<String> obstacles(List<Entry> entries) {
        List<String> all = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry instanceof Entry.LoadedModule module) {
                for (String reason : check(of(module))) {
                    all.add(describe(module, entries) + reason);
                }
            }
        }
        return all;
    }

    private static String describe(Entry.LoadedModule module, List<Entry> entries) {
        for (Entry entry : entries) {
            if (entry instanceof Entry.Function function && function.owner() == module.handle()) {
                return "The CUDA module of the kernel " + function.name();
            }
        }
        return "A loaded CUDA module";
    }

    private static List<String> check(ModuleImage image) {
        List<String> reasons = new ArrayList<>();
        if (image.hasState() && !image.hidden().isEmpty()) {
            reasons.add(" has variables that cannot be looked up by name: "
                    + String.join(", ", image.hidden())
                    + ". Declare each at the top level of its PTX; compile code that is to be linked with -rdc=true.");
        }
        if (image.allocates()) {
            reasons.add(" calls malloc or new in a kernel, and Reprise cannot save that heap."
                    + " Allocate with cuMemAlloc.");
        }
        if (image.callsIndirectly()) {
            reasons.add(" calls through function pointers, which would be stale after a restore."
                    + " Keep an index in their place, and switch on it.");
        }
        if (image.isOpaque()) {
            reasons.add(" has an image that Reprise cannot read, to see whether it has variables."
                    + " Load PTX, a cubin, or a fatbin built with nvcc --no-compress.");
        }
        return reasons;
    }
}
