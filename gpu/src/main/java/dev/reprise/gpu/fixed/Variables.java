package dev.reprise.gpu.fixed;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.Part;
import dev.reprise.gpu.image.ModuleImage;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.memory.DeviceRegion;
import dev.reprise.gpu.memory.Span;
import dev.reprise.replay.Current;
import dev.reprise.replay.Entry;
import dev.reprise.replay.Replayer;
import dev.reprise.seam.BufferRegion;
import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSource;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The variables of modules. A checkpoint asks the driver where it has put them, and a restore has it do so again. */
public final class Variables implements Part {
    private static final String TABLE = "gpu/variables";

    private final CudaState state;

    /** The modules whose variables the host may know the addresses of. */
    private final Set<Long> lookedInto = ConcurrentHashMap.newKeySet();

    /** Only during a restore. */
    private List<Layout> restoring = List.of();

    private @Nullable Placement placement;

    public Variables(CudaState state) {
        this.state = state;
    }

    static void lookUp(CudaState state, Call call) {
        if (call.proceed()) {
            state.variables.lookedInto.add(call.handleAt(2));
        }
    }

    @Override
    public String name() {
        return "variables";
    }

    @Override
    public void ended(long handle) {
        lookedInto.remove(handle);
    }

    @Override
    public List<Region> capture() {
        List<Layout> layouts = new ArrayList<>();
        for (Entry entry : state.log.entries()) {
            if (entry instanceof Entry.LoadedModule module) {
                ModuleImage image = state.images.of(module);
                if (image.hasState() || lookedInto.contains(module.handle())) {
                    try (Current current = state.enter(module.owner())) {
                        long real = state.handles.real(module.handle());
                        List<Block> blocks = Layout.locate(state.driver().memory(), real, image);
                        if (!blocks.isEmpty()) {
                            layouts.add(new Layout(module.handle(), module.owner(), blocks));
                        }
                    }
                }
            }
        }
        if (layouts.isEmpty()) {
            return List.of();
        }
        // Refuses what a restore could not do.
        List<Step> unused = Planner.plan(layouts);
        List<Region> regions = contents(layouts);
        regions.add(new BufferRegion(TABLE, ByteBuffer.wrap(LayoutFormat.write(layouts))));
        return regions;
    }

    @Override
    public void reserve(RegionSource source) {
        if (source.has(TABLE)) {
            restoring = LayoutFormat.read(source.read(TABLE));
            for (Layout layout : restoring) {
                lookedInto.add(layout.module());
            }
            placement = new Placement(state, restoring);
        }
    }

    /** Loads the modules that have variables, as soon as there are contexts. */
    public void loadModules(Replayer replayer) {
        if (placement != null) {
            placement.load(replayer);
            placement = null;
        }
    }

    @Override
    public void restore(RegionSource source) {
        if (!restoring.isEmpty()) {
            source.read(contents(restoring));
            restoring = List.of();
        }
    }

    /** A region for each context. */
    private List<Region> contents(List<Layout> layouts) {
        Map<Long, List<Span>> byContext = new LinkedHashMap<>();
        for (Layout layout : layouts) {
            List<Span> spans = byContext.computeIfAbsent(layout.context(), context -> new ArrayList<>());
            for (Block block : layout.blocks()) {
                spans.add(new Span(block.address(), block.bytes()));
            }
        }
        List<Region> regions = new ArrayList<>();
        for (Map.Entry<Long, List<Span>> context : byContext.entrySet()) {
            String name = TABLE + "/" + Long.toHexString(context.getKey());
            regions.add(
                    new DeviceRegion(state.driver(), state.handles.real(context.getKey()), name, context.getValue()));
        }
        return regions;
    }
}
