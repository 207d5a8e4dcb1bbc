package dev.reprise.gpu;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.replay.Current;
import dev.reprise.replay.Entry;
import dev.reprise.replay.EventTimes;
import dev.reprise.replay.LogFormat;
import dev.reprise.seam.BufferRegion;
import dev.reprise.seam.Region;
import dev.reprise.seam.RepriseException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Presents the CUDA state of a stopped program as regions, changing none of it. */
final class Capture {
    static final String LOG = "gpu/log";
    static final String ALLOCATIONS = "gpu/allocations";

    private Capture() {}

    /** The arena's contents. Waits for the work in flight, and lets the program's threads make calls meanwhile. */
    static List<Region> memory(CudaState state) {
        List<Entry.Context> contexts;
        synchronized (state) {
            state.primaries.discoverAll();
            contexts = List.copyOf(state.log.contexts());
        }
        for (Entry.Context context : contexts) {
            if (context.active()) {
                try (Current current = state.enter(context.handle())) {
                    state.driver().ctxSynchronize();
                } catch (DriverException e) {
                    throw lost(context, e);
                }
            }
        }
        synchronized (state) {
            return state.arena().regions(state.handles, state.loans, true);
        }
    }

    /** All else. The work in flight must be done. */
    static List<Region> rest(CudaState state) {
        synchronized (state) {
            List<Entry> entries = state.log.entries();
            // Read back, these supersede the earlier settings.
            entries.addAll(eventAges(state));
            List<Region> regions = tables(state, entries);
            for (Part part : state.parts) {
                regions.addAll(part.capture());
            }
            return regions;
        }
    }

    /** The caller holds the state's monitor. */
    static List<Region> tables(CudaState state, List<Entry> entries) {
        entries.removeIf(entry -> entry instanceof Entry.ContextStack);
        entries.addAll(state.stacks.ofLiveThreads());
        List<Region> regions = new ArrayList<>();
        regions.add(new BufferRegion(LOG, ByteBuffer.wrap(LogFormat.write(entries))));
        regions.add(new BufferRegion(ALLOCATIONS, ByteBuffer.wrap(state.arena().table())));
        return regions;
    }

    private static List<Entry> eventAges(CudaState state) {
        Driver driver = state.driver();
        List<Entry> ages = new ArrayList<>();
        for (Entry.Context context : state.log.contexts()) {
            if (context.active()) {
                try (Current current = new Current(driver, state.handles.real(context.handle()))) {
                    ages.addAll(EventTimes.measure(driver, state.log, state.handles, context.handle()));
                } catch (DriverException e) {
                    throw lost(context, e);
                }
            }
        }
        return ages;
    }

    private static RepriseException lost(Entry.Context context, DriverException e) {
        return new RepriseException(
                "Cannot save the state of GPU " + context.device() + ": " + e.getMessage()
                        + ". If one of the program's kernels has failed, its context is lost; restore an"
                        + " earlier snapshot.",
                e);
    }
}
