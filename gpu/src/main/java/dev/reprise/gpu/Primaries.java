package dev.reprise.gpu;

import dev.reprise.cuda.Driver;
import dev.reprise.replay.Entry;
import dev.reprise.replay.Entry.PrimaryContext;
import dev.reprise.replay.Entry.PrimaryFlags;
import dev.reprise.replay.Entry.RuntimeRetain;
import org.jspecify.annotations.Nullable;

/**
 * The primary contexts. The runtime API, and the libraries on top of it, retain and start them unseen, so the log learns
 * of them from the driver. The caller holds the state's monitor.
 */
final class Primaries {
    private final CudaState state;

    Primaries(CudaState state) {
        this.state = state;
    }

    @Nullable
    PrimaryContext of(int device) {
        for (Entry.Context context : state.log.contexts()) {
            if (context instanceof PrimaryContext primary && primary.device() == device) {
                return primary;
            }
        }
        return null;
    }

    void enter(long handle, int device, int retains, boolean isActive) {
        PrimaryContext before = of(device);
        if (before != null && (before.handle() != handle || !isActive)) {
            state.forget(before.handle());
        }
        state.log.add(new PrimaryContext(handle, device, retains, isActive));
        if (isActive) {
            state.arena().open(handle, device);
        }
    }

    /** Enters a device's primary context if it has become active unseen. Returns its handle, or 0 if it has none. */
    long discover(int device) {
        PrimaryContext known = of(device);
        Driver driver = state.driver();
        if ((known != null && known.active()) || !driver.devicePrimaryCtxIsActive(device)) {
            return known == null ? 0 : known.handle();
        }
        long handle = state.handles.stable(driver.devicePrimaryCtxRetain(device));
        driver.devicePrimaryCtxRelease(device);
        enter(handle, device, known == null ? 0 : known.retains(), true);
        retainedByRuntime(device);
        return handle;
    }

    /** The runtime never gives its retain back. */
    void retainedByRuntime(int device) {
        state.log.add(new RuntimeRetain(device));
    }

    /** For a capture. */
    void discoverAll() {
        for (int device : state.devices()) {
            long unused = discover(device);
            int flags = state.driver().devicePrimaryCtxGetFlags(device);
            if (flags != 0 || of(device) != null) {
                state.log.add(new PrimaryFlags(device, flags));
            }
        }
    }
}
