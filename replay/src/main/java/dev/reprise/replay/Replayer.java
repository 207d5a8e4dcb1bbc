package dev.reprise.replay;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.replay.Entry.Context;
import dev.reprise.replay.Entry.ContextCacheConfig;
import dev.reprise.replay.Entry.CreatedContext;
import dev.reprise.replay.Entry.Event;
import dev.reprise.replay.Entry.Function;
import dev.reprise.replay.Entry.FunctionAttribute;
import dev.reprise.replay.Entry.FunctionCacheConfig;
import dev.reprise.replay.Entry.Limit;
import dev.reprise.replay.Entry.LoadedModule;
import dev.reprise.replay.Entry.PrimaryContext;
import dev.reprise.replay.Entry.PrimaryFlags;
import dev.reprise.replay.Entry.Recorded;
import dev.reprise.replay.Entry.RuntimeRetain;
import dev.reprise.replay.Entry.Stream;
import dev.reprise.seam.RepriseException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/**
 * Makes a log's calls again and binds its stable handles to the results. The steps are separate so that the caller can
 * do other work between and beside them. Each leaves its thread's context stack as it was.
 */
public final class Replayer {
    private final Driver driver;
    private final Log log;
    private final Handles handles;
    private final Set<Long> loadedEarly = new HashSet<>();

    public Replayer(Driver driver, Log log, Handles handles) {
        this.driver = driver;
        this.log = log;
        this.handles = handles;
    }

    /** First step: the contexts, with their settings. */
    public void createContexts() {
        setPrimaryFlags();
        for (Context context : log.contexts()) {
            handles.bind(context.handle(), create(context));
            if (!context.active()) {
                // Ending it has cleared them.
                setPrimaryFlags();
            }
            for (Entry setting : log.settings(context.handle())) {
                try (Current current = enter(context)) {
                    if (setting instanceof Limit e) {
                        driver.ctxSetLimit(e.slot(), e.value());
                    } else if (setting instanceof ContextCacheConfig e) {
                        driver.ctxSetCacheConfig(e.config());
                    }
                }
            }
        }
    }

    /** Loads a module in the current context, ahead of the second step. Returns its real handle. */
    public long loadEarly(long module) {
        long real = load(driver, (LoadedModule) Objects.requireNonNull(log.resource(module)));
        handles.bind(module, real);
        loadedEarly.add(module);
        return real;
    }

    /** Second step: modules, functions, streams and events. */
    public void createResources() {
        for (Context context : log.contexts()) {
            if (context.active()) {
                try (Current current = enter(context)) {
                    for (Entry entry : log.under(context.handle())) {
                        replay(entry);
                    }
                }
            }
        }
    }

    /** Last step, so that the time a restore takes does not count as elapsed between events. */
    public void recordEvents() {
        for (Context context : log.contexts()) {
            if (context.active()) {
                try (Current current = enter(context)) {
                    for (Entry entry : log.under(context.handle())) {
                        if (entry instanceof Recorded) {
                            driver.eventRecord(handles.real(entry.owner()), 0);
                        }
                    }
                    driver.ctxSynchronize();
                }
            }
        }
    }

    private void setPrimaryFlags() {
        for (Entry setting : log.settings(Entry.PROCESS)) {
            if (setting instanceof PrimaryFlags e) {
                driver.devicePrimaryCtxSetFlags(e.device(), e.flags());
            }
        }
    }

    private Current enter(Context context) {
        return new Current(driver, handles.real(context.handle()));
    }

    private long create(Context context) {
        if (context instanceof CreatedContext created) {
            driver.ctxCreate(created.flags(), created.device());
            return driver.ctxPopCurrent();
        }
        PrimaryContext primary = (PrimaryContext) context;
        long real = driver.devicePrimaryCtxRetain(primary.device());
        int retains = primary.retains();
        for (Entry setting : log.settings(Entry.PROCESS)) {
            // This process's runtime may not start at once, so a retain stands in for its own.
            retains += setting instanceof RuntimeRetain e && e.slot() == primary.device() ? 1 : 0;
        }
        for (int i = 1; i < retains; i++) {
            driver.devicePrimaryCtxRetain(primary.device());
        }
        if (retains == 0) {
            driver.devicePrimaryCtxRelease(primary.device());
        } else if (!primary.active()) {
            driver.devicePrimaryCtxReset(primary.device());
        }
        return real;
    }

    private void replay(Entry entry) {
        long owner = handles.real(entry.owner());
        if (entry instanceof LoadedModule e) {
            if (!loadedEarly.contains(e.handle())) {
                handles.bind(e.handle(), load(driver, e));
            }
        } else if (entry instanceof Function e) {
            handles.bind(e.handle(), driver.moduleGetFunction(owner, e.name()));
        } else if (entry instanceof FunctionAttribute e) {
            driver.funcSetAttribute(owner, e.slot(), e.value());
        } else if (entry instanceof FunctionCacheConfig e) {
            driver.funcSetCacheConfig(owner, e.config());
        } else if (entry instanceof Stream e) {
            handles.bind(e.handle(), driver.streamCreateWithPriority(e.flags(), e.priority()));
        } else if (entry instanceof Event e) {
            handles.bind(e.handle(), driver.eventCreate(e.flags()));
        }
    }

    /** Returns the real handle. */
    public static long load(Driver driver, LoadedModule module) {
        try {
            return module.options().length == 0
                    ? driver.moduleLoadData(module.image())
                    : driver.moduleLoadDataEx(module.image(), module.options(), module.values());
        } catch (DriverException e) {
            throw new RepriseException(
                    "Cannot load one of the program's CUDA modules again (" + e.getMessage()
                            + "). Restore on a GPU model and driver that the module was compiled for.",
                    e);
        }
    }
}
