package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Address reservations, and physical memory that is mapped into them. None of it belongs to a context. */
public final class VirtualMemory {
    private static final long GRANULARITY = 2 << 20;
    private static final long LARGEST_RESERVATION = 1L << 44;

    private final Machine machine;

    /** Sizes by start. */
    private final NavigableMap<Long, Long> reservations = new TreeMap<>();

    /** It lives until its handle is released and its last mapping is gone. */
    private static final class Physical {
        final Device device;
        final long bytes;
        final long host;
        int users = 1;

        Physical(Device device, long bytes) {
            this.device = device;
            this.bytes = bytes;
            this.host = device.allocate(bytes);
        }

        void release() {
            if (--users == 0) {
                device.release(host, bytes);
            }
        }
    }

    VirtualMemory(Machine machine) {
        this.machine = machine;
    }

    public long granularity(int device) {
        machine.devices.check(device);
        return GRANULARITY;
    }

    public long reserve(long bytes, long hint) {
        synchronized (machine) {
            checkRange(hint, bytes);
            Result.OUT_OF_MEMORY.unless(bytes <= LARGEST_RESERVATION, "the address space has no such room");
            Map.Entry<Long, Long> below = reservations.lowerEntry(hint + bytes);
            boolean free = below == null || below.getKey() + below.getValue() <= hint;
            boolean granted = hint > 0 && hint <= AddressSpace.PICKED - bytes && free;
            long address = granted ? hint : machine.addresses.pick(bytes, GRANULARITY);
            reservations.put(address, bytes);
            return address;
        }
    }

    public void free(long address, long bytes) {
        synchronized (machine) {
            checkRange(address, bytes);
            if (!machine.addresses.overlapping(address, bytes).isEmpty() || !reservations.remove(address, bytes)) {
                throw Result.INVALID_VALUE.at(address, "is not a whole reservation with nothing mapped in it");
            }
        }
    }

    public long create(long bytes, int device) {
        synchronized (machine) {
            checkRange(0, bytes);
            return machine.handles.add(new Physical(machine.devices.get(device), bytes));
        }
    }

    public void release(long handle) {
        synchronized (machine) {
            physical(handle).release();
            machine.handles.remove(handle);
        }
    }

    public void map(long address, long bytes, long handle) {
        synchronized (machine) {
            checkRange(address, bytes);
            Physical memory = physical(handle);
            Result.NOT_SUPPORTED.unless(bytes == memory.bytes, "a mapping must cover the whole of its memory");
            checkReserved(address, bytes);
            if (!machine.addresses.overlapping(address, bytes).isEmpty()) {
                throw Result.INVALID_VALUE.at(address, "overlaps a mapping");
            }
            memory.users++;
            machine.addresses.add(new Mapping(
                    Mapping.Kind.VIRTUAL, address, bytes, memory.host, memory.device, null, memory::release));
        }
    }

    public void setAccess(long address, long bytes, int device) {
        synchronized (machine) {
            int bit = 1 << machine.devices.check(device);
            List<Mapping> mappings = wholeMappings(address, bytes);
            long covered = 0;
            for (Mapping mapping : mappings) {
                covered += mapping.bytes;
            }
            Result.INVALID_VALUE.unless(covered == bytes, "part of the range is not mapped");
            for (Mapping mapping : mappings) {
                mapping.access |= bit;
            }
        }
    }

    /** Does not wait for pending work, which then faults. */
    public void unmap(long address, long bytes) {
        synchronized (machine) {
            for (Mapping mapping : wholeMappings(address, bytes)) {
                machine.addresses.remove(mapping);
            }
        }
    }

    private List<Mapping> wholeMappings(long address, long bytes) {
        checkRange(address, bytes);
        checkReserved(address, bytes);
        List<Mapping> mappings = machine.addresses.overlapping(address, bytes);
        for (Mapping mapping : mappings) {
            if (mapping.start < address || mapping.end() > address + bytes) {
                throw Result.INVALID_VALUE.at(mapping.start, "is a mapping that the range covers only in part");
            }
        }
        return mappings;
    }

    private Physical physical(long handle) {
        return machine.handles.get(handle, Physical.class, Result.INVALID_VALUE);
    }

    private void checkReserved(long address, long bytes) {
        Map.Entry<Long, Long> reservation = reservations.floorEntry(address);
        if (reservation == null || bytes > reservation.getKey() + reservation.getValue() - address) {
            throw Result.INVALID_VALUE.at(address, "starts a range that is not within one reservation");
        }
    }

    private void checkRange(long address, long bytes) {
        machine.devices.requireInit();
        Result.INVALID_VALUE.unless(
                bytes > 0 && (address | bytes) % GRANULARITY == 0, "addresses and sizes must be multiples of 2 MiB");
    }
}
