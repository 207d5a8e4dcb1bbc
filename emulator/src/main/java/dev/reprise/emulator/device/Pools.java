package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;

/** Memory pools, and allocations in stream order. A pool keeps nothing, so a use after a free faults. */
public final class Pools {
    private static final class Pool {}

    private final Machine machine;

    Pools(Machine machine) {
        this.machine = machine;
    }

    public long create(int allocationType, int locationType, int device) {
        synchronized (machine) {
            Result.INVALID_VALUE.unless(allocationType == 1 && locationType == 1, "a pool holds pinned device memory");
            machine.devices.check(device);
            return machine.handles.add(new Pool());
        }
    }

    public void check(long pool) {
        synchronized (machine) {
            machine.handles.get(pool, Pool.class, Result.INVALID_VALUE);
        }
    }

    public void destroy(long pool) {
        synchronized (machine) {
            check(pool);
            machine.handles.remove(pool);
        }
    }

    public long allocate(long bytes, long stream) {
        synchronized (machine) {
            Context context = machine.streams.get(stream).context();
            return bytes == 0 ? 0 : machine.allocations.allocate(context, Mapping.Kind.ALLOCATED, bytes).start;
        }
    }

    public void free(long address, long streamHandle) {
        synchronized (machine) {
            Stream stream = machine.streams.get(streamHandle);
            if (address == 0) {
                return;
            }
            Mapping mapping = machine.addresses.find(address);
            if (mapping == null || mapping.start != address || mapping.kind != Mapping.Kind.ALLOCATED) {
                throw Result.INVALID_VALUE.at(address, "is not the start of a live allocation");
            }
            stream.enqueue(() -> {
                if (machine.addresses.find(address) == mapping) {
                    machine.addresses.remove(mapping);
                }
            });
        }
    }
}
