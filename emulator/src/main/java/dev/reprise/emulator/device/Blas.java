package dev.reprise.emulator.device;

import dev.reprise.cuda.DriverException;
import dev.reprise.emulator.kernel.Memory;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** cuBLAS's handles. A failure is a {@link DriverException} whose code is a {@code cublasStatus}. */
public final class Blas {
    public static final int NOT_INITIALIZED = 1;
    public static final int ALLOC_FAILED = 3;
    public static final int INVALID_VALUE = 7;
    public static final int MAPPING_ERROR = 11;
    public static final int EXECUTION_FAILED = 13;
    public static final int INTERNAL_ERROR = 14;

    private final Machine machine;
    private final Map<Long, Handle> handles = new HashMap<>();

    /** The hidden handle of the legacy API, by context. */
    private final Map<Context, Handle> legacy = new HashMap<>();

    /** As in cuBLAS, nothing guards the settings of a handle that threads share. */
    public final class Handle implements Handles.Owned {
        public long stream;
        public boolean scalarsOnDevice;
        public int atomicsMode;
        public int mathMode;
        public int multiprocessors;
        public long workspace;

        /** Of the legacy API's last routine. */
        public int status;

        private final Context context = machine.contexts.current();

        /** Goes stale with its context. */
        private final long value = machine.handles.add(this);

        @Override
        public Context context() {
            return context;
        }

        /** Puts work on its stream. Any routine may touch the workspace, so a freed one faults. */
        public void enqueue(Consumer<Memory> work) {
            long scratch = workspace;
            failing(EXECUTION_FAILED, () -> {
                synchronized (machine) {
                    Stream queue = machine.streams.get(stream);
                    require(queue.context() == context, EXECUTION_FAILED);
                    queue.enqueue(() -> {
                        Memory memory = new GlobalMemory(machine.addresses, context.device);
                        if (scratch != 0) {
                            memory.store(scratch, 1, 0);
                        }
                        work.accept(memory);
                    });
                }
            });
        }

        public void synchronize() {
            failing(EXECUTION_FAILED, () -> machine.streams.synchronize(stream));
        }

        private boolean isLive() {
            try {
                machine.handles.get(value, Handle.class);
                return true;
            } catch (DriverException stale) {
                return false;
            }
        }
    }

    Blas(Machine machine) {
        this.machine = machine;
    }

    public static void require(boolean condition, int status) {
        if (!condition) {
            throw new DriverException(status, "cuBLAS status " + status);
        }
    }

    /** Gives any failure of the driver this status. */
    public static void failing(int status, Runnable action) {
        try {
            action.run();
        } catch (DriverException e) {
            throw new DriverException(status, String.valueOf(e.getMessage()));
        }
    }

    public long create() {
        synchronized (machine) {
            failing(NOT_INITIALIZED, RuntimeApi::enter);
            Handle handle = new Handle();
            handles.put(handle.value, handle);
            return handle.value;
        }
    }

    public void destroy(long value) {
        synchronized (machine) {
            close(get(value));
            handles.remove(value);
        }
    }

    public Handle get(long value) {
        synchronized (machine) {
            Handle handle = handles.get(value);
            if (handle == null || !handle.isLive()) {
                throw new DriverException(NOT_INITIALIZED, "not the handle of a live cuBLAS context");
            }
            return handle;
        }
    }

    /** Made by whichever call first needs it. */
    public Handle legacy() {
        synchronized (machine) {
            failing(NOT_INITIALIZED, RuntimeApi::enter);
            return legacy.compute(
                    machine.contexts.current(), (context, old) -> old != null && old.isLive() ? old : new Handle());
        }
    }

    public void shutDown() {
        synchronized (machine) {
            if (machine.contexts.currentHandle() != 0) {
                close(legacy.remove(machine.contexts.current()));
            }
        }
    }

    private void close(@Nullable Handle handle) {
        if (handle != null) {
            handle.context.drain();
            machine.handles.remove(handle.value);
        }
    }
}
