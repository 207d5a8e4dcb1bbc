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

    /** Waits for the work in flight. */
    static List<Region> regions(CudaState state) {
        synchronized (state) {
            state.primaries.discoverAll();
            List<Entry> entries = state.log.entries();
            // Read back, these supersede the earlier settings.
            entries.addAll(finishWork(state));
            entries.removeIf(entry -> entry instanceof Entry.ContextStack);
            entries.addAll(state.stacks.ofLiveThreads());

            List<Region> regions = new ArrayList<>(state.arena().regions(state.handles, state.loans));
            regions.add(new BufferRegion(LOG, ByteBuffer.wrap(LogFormat.write(entries))));
            regions.add(
                    new BufferRegion(ALLOCATIONS, ByteBuffer.wrap(state.arena().table())));
            for (Part part : state.parts) {
                regions.addAll(part.capture());
            }
            return regions;
        }
    }

    /** Returns the ages of the events, which are all complete then. */
    private static List<Entry> finishWork(CudaState state) {
        Driver driver = state.driver();
        List<Entry> ages = new ArrayList<>();
        for (Entry.Context context : state.log.contexts()) {
            if (context.active()) {
                try (Current current = new Current(driver, state.handles.real(context.handle()))) {
                    driver.ctxSynchronize();
                    ages.addAll(EventTimes.measure(driver, state.log, state.handles, context.handle()));
                } catch (DriverException e) {
                    throw new RepriseException(
                            "Cannot save the state of GPU " + context.device() + ": " + e.getMessage()
                                    + ". If one of the program's kernels has failed, its context is lost; restore an"
                                    + " earlier snapshot.",
                            e);
                }
            }
        }
        return ages;
    }
}
