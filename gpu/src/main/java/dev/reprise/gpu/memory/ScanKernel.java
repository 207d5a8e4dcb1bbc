package dev.reprise.gpu.memory;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import org.jspecify.annotations.Nullable;

/** Reprise's own kernel in one context, which must be current for each step. */
final class ScanKernel {
    private final Driver driver;
    private byte @Nullable [] image;
    private volatile long function;
    private volatile boolean hasFailed;

    ScanKernel(Driver driver) {
        this.driver = driver;
    }

    /** 0 unless it is loaded. */
    long function() {
        return function;
    }

    boolean isYetToLoad() {
        return function == 0 && !hasFailed;
    }

    /** The slow step, which holds up no other thread. */
    synchronized void compile() {
        try {
            if (image == null && isYetToLoad()) {
                image = driver.scans().compile();
            }
        } catch (DriverException gpuIsTooOld) {
            hasFailed = true;
        }
    }

    /**
     * Waits for the context's work, and keeps all other threads out of the driver meanwhile. If that work waited for one
     * of them it would never end, so this is only for a pause, or a call of the program's that may wait likewise.
     */
    synchronized void load() {
        compile();
        try {
            if (image != null && isYetToLoad()) {
                function = driver.scans().load(image);
            }
        } catch (DriverException deviceIsFull) {
            hasFailed = true;
        }
    }
}
