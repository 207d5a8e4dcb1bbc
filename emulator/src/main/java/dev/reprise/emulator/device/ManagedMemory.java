package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.base.Sizes;
import java.util.Map;
import java.util.TreeMap;

/** Managed memory, which never leaves the host. Of all advice, only that to keep read-only copies can be read back. */
public final class ManagedMemory {
    private static final int PAGE = 4096;
    private static final int ATTACH_GLOBAL = 1;
    private static final int ATTACH_HOST = 2;
    private static final int ATTACH_SINGLE = 4;
    private static final int SET_READ_MOSTLY = 1;
    private static final int UNSET_READ_MOSTLY = 2;
    private static final int LAST_ADVICE = 6;
    private static final int HOST = -1;

    private final Machine machine;

    /** From each of these addresses up to the next. */
    private final TreeMap<Long, Boolean> readMostly = new TreeMap<>(Map.of(0L, false));

    ManagedMemory(Machine machine) {
        this.machine = machine;
    }

    public long allocate(long bytes, int flags) {
        synchronized (machine) {
            Context context = machine.contexts.current();
            Result.INVALID_VALUE.unless(bytes != 0, "cannot allocate 0 bytes");
            Result.INVALID_VALUE.unless(flags == ATTACH_GLOBAL || flags == ATTACH_HOST, "no such attachment");
            // What is offered has been mapped.
            long offered = machine.allocations.chunks.takeOffer(bytes);
            Result.OUT_OF_MEMORY.unless(offered != 0 || (bytes > 0 && bytes <= context.device.total), "too large");
            long block = offered != 0 ? 0 : Raw.allocate(bytes + PAGE);
            long address = offered != 0 ? offered : Sizes.align(block, PAGE);
            machine.allocations.pin(context, Mapping.Kind.MANAGED, address, bytes, flags, () -> {
                markReadMostly(address, bytes, false);
                Raw.free(block);
            });
            return address;
        }
    }

    public void advise(long address, long bytes, int advice, int device) {
        synchronized (machine) {
            check(address, bytes);
            Result.INVALID_VALUE.unless(advice >= SET_READ_MOSTLY && advice <= LAST_ADVICE, "no such advice");
            if (advice <= UNSET_READ_MOSTLY) {
                markReadMostly(address, bytes, advice == SET_READ_MOSTLY);
            } else {
                checkDevice(device);
            }
        }
    }

    public boolean isReadMostly(long address, long bytes) {
        synchronized (machine) {
            check(address, bytes);
            return !readMostly
                    .subMap(readMostly.floorKey(address), address + bytes)
                    .containsValue(false);
        }
    }

    public void prefetch(long address, long bytes, int device, long stream) {
        synchronized (machine) {
            machine.streams.get(stream);
            check(address, bytes);
            checkDevice(device);
        }
    }

    public void attach(long stream, long address, long bytes, int flags) {
        synchronized (machine) {
            machine.streams.get(stream);
            Mapping mapping = check(address, 1);
            Result.INVALID_VALUE.unless(
                    address == mapping.start && (bytes == 0 || bytes == mapping.bytes), "not a whole allocation");
            Result.INVALID_VALUE.unless(
                    flags == ATTACH_GLOBAL || flags == ATTACH_HOST || (flags == ATTACH_SINGLE && stream > 1),
                    "no such attachment for this stream");
        }
    }

    private Mapping check(long address, long bytes) {
        machine.contexts.current();
        Mapping mapping = machine.addresses.find(address);
        if (mapping == null || mapping.kind != Mapping.Kind.MANAGED || bytes <= 0 || bytes > mapping.end() - address) {
            throw Result.INVALID_VALUE.at(address, "does not start " + bytes + " bytes of managed memory");
        }
        return mapping;
    }

    private void checkDevice(int device) {
        Result.INVALID_DEVICE.unless(device >= HOST && device < machine.devices.count(), "no such device");
    }

    private void markReadMostly(long address, long bytes, boolean value) {
        long start = address & -PAGE;
        long end = Sizes.align(address + bytes, PAGE);
        readMostly.put(end, readMostly.floorEntry(end).getValue());
        readMostly.subMap(start, end).clear();
        readMostly.put(start, value);
    }
}
