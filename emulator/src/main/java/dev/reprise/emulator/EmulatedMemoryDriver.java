package dev.reprise.emulator;

import static dev.reprise.emulator.device.Machine.machine;

import dev.reprise.cuda.DriverException;
import dev.reprise.cuda.MemoryDriver;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Allocations;
import dev.reprise.emulator.device.Place;

final class EmulatedMemoryDriver implements MemoryDriver {
    private static final int ATTACH_GLOBAL = 1;

    @Override
    public Steering steer() {
        return machine().allocations.steering();
    }

    @Override
    public long memAlloc(long bytes) {
        return machine().allocations.allocatePages(bytes);
    }

    @Override
    public long memAllocManaged(long bytes) {
        return machine().allocations.managed.allocate(bytes, ATTACH_GLOBAL);
    }

    @Override
    public void memFree(long address) {
        machine().allocations.free(address);
    }

    @Override
    public void memAdvise(long address, long bytes, int advice, int device) {
        machine().allocations.managed.advise(address, bytes, advice, device);
    }

    @Override
    public long[] memGetAddressRange(long address) {
        Allocations.Info info = machine().allocations.find(address);
        if (info == null) {
            throw Result.NOT_FOUND.at(address, "is in no allocation");
        }
        return new long[] {info.start(), info.bytes()};
    }

    @Override
    public void memHostRegister(long address, long bytes, int flags) {
        machine().allocations.register(Place.at(address), bytes, flags);
    }

    @Override
    public void memHostUnregister(long address) {
        machine().allocations.unregister(address);
    }

    @Override
    public long moduleGetGlobal(long module, String name) {
        try {
            return machine().modules.global(module, name).start();
        } catch (DriverException e) {
            if (e.code() == Result.NOT_FOUND.code) {
                return 0;
            }
            throw e;
        }
    }
}
