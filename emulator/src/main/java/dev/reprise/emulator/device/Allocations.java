package dev.reprise.emulator.device;

import dev.reprise.cuda.MemoryDriver;
import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.base.Sizes;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Device allocations and pinned host memory. */
public final class Allocations {
    private static final int PAGE = 4096;

    /** What the driver knows of the allocation round an address. */
    public record Info(
            long start, long bytes, boolean host, boolean managed, long context, int device, int flags, long id) {}

    public final ManagedMemory managed;

    final Chunks chunks;

    private final Machine machine;

    Allocations(Machine machine) {
        this.machine = machine;
        managed = new ManagedMemory(machine);
        chunks = new Chunks(machine);
    }

    public long allocate(long bytes) {
        synchronized (machine) {
            Context context = machine.contexts.current();
            Result.INVALID_VALUE.unless(bytes != 0, "cannot allocate 0 bytes");
            return allocate(context, Mapping.Kind.ALLOCATED, bytes).start;
        }
    }

    /** Places it among the variables, where addresses are reused. */
    public long allocatePages(long bytes) {
        synchronized (machine) {
            return allocate(machine.contexts.current(), Mapping.Kind.ALLOCATED, bytes, chunks.pages).start;
        }
    }

    public MemoryDriver.Steering steering() {
        return chunks;
    }

    public static long pitch(long width, int elementBytes) {
        Result.INVALID_VALUE.unless(
                elementBytes == 4 || elementBytes == 8 || elementBytes == 16, "elements must have 4, 8 or 16 bytes");
        return Sizes.align(width, Hardware.ALIGNMENT);
    }

    public void free(long address) {
        remove(address, Mapping.Kind.ALLOCATED);
    }

    public long allocateHost(long bytes, int flags) {
        synchronized (machine) {
            Context context = machine.contexts.current();
            Result.INVALID_VALUE.unless(flags >>> 3 == 0, "no such flags for pinned memory");
            Result.OUT_OF_MEMORY.unless(bytes >= 0 && bytes <= Integer.MAX_VALUE, "a buffer holds less than 2 GiB");
            if (bytes == 0) {
                return 0;
            }
            long block = Raw.allocate(bytes + PAGE);
            long address = Sizes.align(block, PAGE);
            pin(context, Mapping.Kind.PINNED, address, bytes, flags, () -> Raw.free(block));
            return address;
        }
    }

    public void freeHost(long address) {
        remove(address, Mapping.Kind.PINNED);
    }

    public void register(Place host, long bytes, int flags) {
        synchronized (machine) {
            Context context = machine.contexts.current();
            Result.INVALID_VALUE.unless(flags >>> 4 == 0, "no such flags for registered memory");
            Result.INVALID_VALUE.unless(
                    bytes > 0 && host.offset() != 0 && (host.buffer() == null || bytes <= host.room()),
                    "the address or the size is 0, or the size exceeds the buffer");
            List<Mapping> taken = machine.addresses.overlapping(host.offset(), bytes);
            if (!taken.isEmpty()) {
                boolean registered = taken.get(0).kind == Mapping.Kind.REGISTERED;
                throw (registered ? Result.HOST_MEMORY_ALREADY_REGISTERED : Result.INVALID_VALUE)
                        .at(host.offset(), "overlaps pinned memory");
            }
            pin(context, Mapping.Kind.REGISTERED, host.offset(), bytes, flags, () -> {}).buffer = host.buffer();
        }
    }

    public void unregister(long address) {
        synchronized (machine) {
            machine.contexts.current();
            if (machine.addresses.find(address) == null) {
                throw Result.HOST_MEMORY_NOT_REGISTERED.at(address, "is not registered");
            }
            remove(address, Mapping.Kind.REGISTERED);
        }
    }

    /** Returns null for an address that is not mapped. */
    public @Nullable Info find(long address) {
        synchronized (machine) {
            machine.devices.requireInit();
            Mapping m = machine.addresses.find(address);
            if (m == null) {
                return null;
            }
            long context = m.context == null ? 0 : m.context.handle;
            boolean isManaged = m.kind == Mapping.Kind.MANAGED;
            return new Info(
                    m.start, m.bytes, m.isHost() && !isManaged, isManaged, context, m.device.ordinal, m.flags, m.id);
        }
    }

    Mapping allocate(Context context, Mapping.Kind kind, long bytes) {
        Device device = context.device;
        long host = device.allocate(bytes);
        long start = machine.addresses.pick(bytes, Hardware.ALIGNMENT);
        return machine.addresses.add(
                new Mapping(kind, start, bytes, host, device, context, () -> device.release(host, bytes)));
    }

    Mapping allocate(Context context, Mapping.Kind kind, long bytes, Suballocator addresses) {
        Device device = context.device;
        long host = device.allocate(bytes);
        long start = addresses.allocate(bytes);
        return machine.addresses.add(new Mapping(kind, start, bytes, host, device, context, () -> {
            device.release(host, bytes);
            addresses.free(start);
        }));
    }

    Mapping pin(Context context, Mapping.Kind kind, long address, long bytes, int flags, Runnable release) {
        Mapping mapping = new Mapping(kind, address, bytes, address, context.device, context, release);
        mapping.flags = flags;
        return machine.addresses.add(mapping);
    }

    /** Waits for work in flight, as the driver does. */
    private void remove(long address, Mapping.Kind kind) {
        synchronized (machine) {
            machine.devices.requireInit();
            if (address == 0) {
                return;
            }
            Mapping mapping = machine.addresses.find(address);
            if (mapping == null || mapping.start != address || mapping.kind.freedAs() != kind) {
                throw Result.INVALID_VALUE.at(address, "is not the start of a live allocation of this kind");
            }
            Context owner = Objects.requireNonNull(mapping.context);
            if (mapping.isHost()) {
                machine.contexts.drainAll();
            } else {
                owner.drain();
            }
            owner.requireUsable();
            machine.addresses.remove(mapping);
        }
    }
}
