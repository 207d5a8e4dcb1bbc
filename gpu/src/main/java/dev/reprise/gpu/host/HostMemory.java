package dev.reprise.gpu.host;

import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.Part;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Pointers;
import dev.reprise.gpu.memory.Span;
import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSource;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The memory that both host and device reach: pinned, managed and registered. Each kind is set up on first use. */
public final class HostMemory implements Part {
    private final CudaState state;
    private final List<Served> served = new ArrayList<>();
    private @Nullable Pinned pinned;
    private @Nullable Managed managed;
    private volatile @Nullable Registrations registrations;
    private volatile @Nullable BufferPages bufferPages;

    public HostMemory(CudaState state) {
        this.state = state;
    }

    @Override
    public String name() {
        return "host memory";
    }

    /** Whether pinned or managed memory is served at this address, be it allocated or not. */
    public static boolean isServed(long address) {
        return Areas.PINNED.holds(address) || Areas.MANAGED.holds(address);
    }

    /** Whether the program has ever had such memory. The caller holds the state's monitor. */
    public boolean isInUse() {
        return !served.isEmpty() || registrations != null;
    }

    /** Whether the program has registered any of these bytes. */
    public boolean isRegistered(long address, long bytes) {
        Registrations known = registrations;
        if (known == null) {
            return false;
        }
        synchronized (state) {
            return known.overlaps(address, bytes);
        }
    }

    /** Maps memory at the old address of a registered buffer, until that is collected. One thread does so. */
    public void placeBuffer(Object buffer, long address, long bytes) {
        BufferPages pages = bufferPages;
        if (pages == null) {
            pages = new BufferPages();
            bufferPages = pages;
        }
        pages.claim(buffer, address, bytes);
    }

    /** The pinned or managed allocation that holds an address. The caller holds the state's monitor. */
    public @Nullable Span find(long address) {
        for (Served kind : served) {
            Span allocation = kind.ranges.find(address);
            if (allocation != null) {
                return allocation;
            }
        }
        return null;
    }

    /** The context whose range of such memory holds an address, or 0. The caller holds the state's monitor. */
    public long contextAt(long address) {
        for (Served kind : served) {
            long context = kind.ranges.contextAt(address);
            if (context != 0) {
                return context;
            }
        }
        return 0;
    }

    /** Treats a call that frees device memory, if the address is in the area of managed memory. */
    public boolean freeManaged(Call call) {
        long address = Pointers.deviceAddress(call.optional(0));
        boolean isManaged = Areas.MANAGED.holds(address);
        if (isManaged) {
            managed().free(call, address);
        }
        return isManaged;
    }

    @Override
    public void ended(long handle) {
        for (Served kind : served) {
            kind.ended(handle);
        }
        if (registrations != null) {
            registrations.ended(handle);
        }
    }

    @Override
    public List<Region> capture() {
        sweep();
        List<Region> regions = new ArrayList<>();
        for (Served kind : served) {
            regions.addAll(kind.capture());
        }
        return regions;
    }

    @Override
    public @Nullable Object objects() {
        return registrations == null ? null : registrations.objects();
    }

    @Override
    public void restore(RegionSource source) {
        if (source.has(Pinned.TABLE)) {
            pinned().restore(source);
        }
        if (source.has(Managed.TABLE)) {
            managed().restore(source);
        }
    }

    @Override
    public void resume(Object objects) {
        try {
            registrations().resume(state, (Object[]) objects);
        } catch (DriverException e) {
            throw new RepriseException(
                    "Cannot register the program's buffers again: " + e.getMessage()
                            + ". Restore on a host with more free memory.",
                    e);
        }
    }

    Pinned pinned() {
        synchronized (state) {
            if (pinned == null) {
                pinned = new Pinned(state);
                served.add(pinned);
            }
            return pinned;
        }
    }

    Managed managed() {
        synchronized (state) {
            if (managed == null) {
                managed = new Managed(state);
                served.add(managed);
            }
            return managed;
        }
    }

    Registrations registrations() {
        sweep();
        synchronized (state) {
            Registrations known = registrations;
            if (known == null) {
                known = new Registrations();
                registrations = known;
            }
            return known;
        }
    }

    private void sweep() {
        BufferPages pages = bufferPages;
        if (pages != null) {
            pages.sweep();
        }
    }
}
