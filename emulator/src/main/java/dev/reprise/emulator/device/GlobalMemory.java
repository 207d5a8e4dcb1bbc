package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.kernel.Memory;

/** The address space as one launch on one device sees it. */
final class GlobalMemory implements Memory {
    private final AddressSpace addresses;
    private final Device device;

    // The mapping used last. Mappings cannot change while a kernel runs.
    private long start;
    private long end;
    private long toHost;

    GlobalMemory(AddressSpace addresses, Device device) {
        this.addresses = addresses;
        this.device = device;
    }

    @Override
    public long load(long address, int bytes) {
        return Raw.get(null, host(address, bytes), bytes);
    }

    @Override
    public void store(long address, int bytes, long value) {
        Raw.put(null, host(address, bytes), bytes, value);
    }

    private long host(long address, int bytes) {
        if (address < start || address > end - bytes) {
            select(address, bytes);
        }
        return address + toHost;
    }

    private void select(long address, int bytes) {
        Mapping mapping = addresses.accessible(address, Result.ILLEGAL_ADDRESS);
        if (address > mapping.end() - bytes
                || ((mapping.access >> device.ordinal & 1) == 0 && !device.peers.contains(mapping.context))) {
            throw Result.ILLEGAL_ADDRESS.at(address, "is at the end of its allocation, or on another device");
        }
        start = mapping.start;
        end = mapping.end();
        toHost = mapping.host - mapping.start;
    }
}
