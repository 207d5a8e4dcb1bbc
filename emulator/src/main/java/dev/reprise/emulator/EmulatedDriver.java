package dev.reprise.emulator;

import static dev.reprise.emulator.device.Turns.machine;

import dev.reprise.cuda.ArrayDriver;
import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.cuda.GraphDriver;
import dev.reprise.cuda.MemoryDriver;
import dev.reprise.cuda.ScanDriver;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Place;
import java.nio.ByteBuffer;

/** The driver calls that Reprise makes itself, on the same machine that JCuda's calls reach. */
public final class EmulatedDriver implements Driver {
    private static final int PORTABLE = 1;

    @Override
    public MemoryDriver memory() {
        return new EmulatedMemoryDriver();
    }

    @Override
    public ArrayDriver arrays() {
        return new EmulatedArrayDriver();
    }

    @Override
    public GraphDriver graphs() {
        return new EmulatedGraphDriver();
    }

    @Override
    public ScanDriver scans() {
        return new EmulatedScanDriver();
    }

    @Override
    public void init() {
        machine().devices.init(0);
    }

    @Override
    public int deviceGetCount() {
        return machine().devices.count();
    }

    @Override
    public String deviceGetName(int device) {
        return machine().devices.name(device);
    }

    @Override
    public int deviceGetAttribute(int attribute, int device) {
        return machine().devices.attribute(attribute, device);
    }

    @Override
    public long ctxCreate(int flags, int device) {
        return machine().contexts.create(flags, device);
    }

    @Override
    public void ctxDestroy(long context) {
        machine().contexts.destroy(context);
    }

    @Override
    public long devicePrimaryCtxRetain(int device) {
        return machine().contexts.retainPrimary(device);
    }

    @Override
    public void devicePrimaryCtxRelease(int device) {
        machine().contexts.releasePrimary(device);
    }

    @Override
    public void devicePrimaryCtxReset(int device) {
        machine().contexts.resetPrimary(device);
    }

    @Override
    public void devicePrimaryCtxSetFlags(int device, int flags) {
        machine().contexts.setPrimaryFlags(device, flags);
    }

    @Override
    public int devicePrimaryCtxGetFlags(int device) {
        return machine().contexts.primaryFlags(device);
    }

    @Override
    public boolean devicePrimaryCtxIsActive(int device) {
        return machine().contexts.isPrimaryActive(device);
    }

    @Override
    public int ctxGetDevice() {
        return machine().contexts.device();
    }

    @Override
    public long ctxGetCurrent() {
        return machine().contexts.currentHandle();
    }

    @Override
    public void ctxSetCurrent(long context) {
        machine().contexts.setCurrent(context);
    }

    @Override
    public void ctxPushCurrent(long context) {
        machine().contexts.push(context);
    }

    @Override
    public long ctxPopCurrent() {
        return machine().contexts.pop();
    }

    @Override
    public void ctxSynchronize() {
        machine().contexts.synchronize();
    }

    @Override
    public void ctxSetLimit(int limit, long value) {
        machine().contexts.setLimit(limit, value);
    }

    @Override
    public void ctxSetCacheConfig(int config) {
        machine().contexts.setCacheConfig(config);
    }

    @Override
    public void ctxEnablePeerAccess(long peer) {
        machine().peers.enable(peer, 0);
    }

    @Override
    public void memAllocAndFree() {
        machine().allocations.free(machine().allocations.allocate(1));
    }

    @Override
    public long memPoolCreate(int allocationType, int handleTypes, int locationType, int location) {
        return machine().pools.create(allocationType, locationType, location);
    }

    @Override
    public long memGetFree() {
        return machine().devices.freeMemory();
    }

    @Override
    public long memGetAllocationGranularity(int device) {
        return machine().virtualMemory.granularity(device);
    }

    @Override
    public long memAddressReserve(long bytes, long address) {
        return machine().virtualMemory.reserve(bytes, address);
    }

    @Override
    public void memAddressFree(long address, long bytes) {
        machine().virtualMemory.free(address, bytes);
    }

    @Override
    public long memCreate(long bytes, int device) {
        return machine().virtualMemory.create(bytes, device);
    }

    @Override
    public void memRelease(long memory) {
        machine().virtualMemory.release(memory);
    }

    @Override
    public void memMap(long address, long bytes, long memory) {
        machine().virtualMemory.map(address, bytes, memory);
    }

    @Override
    public void memSetAccess(long address, long bytes, int device) {
        machine().virtualMemory.setAccess(address, bytes, device);
    }

    @Override
    public void memUnmap(long address, long bytes) {
        machine().virtualMemory.unmap(address, bytes);
    }

    @Override
    public void memHostRegister(ByteBuffer host) {
        machine().allocations.register(direct(host), host.capacity(), PORTABLE);
    }

    @Override
    public void memHostUnregister(ByteBuffer host) {
        machine().allocations.unregister(direct(host).offset());
    }

    @Override
    public void memcpyDtoHAsync(ByteBuffer host, int at, long address, long bytes, long stream) {
        machine().copies.copy(direct(host).plus(at), Place.at(address), bytes, stream);
    }

    @Override
    public void memcpyHtoDAsync(long address, ByteBuffer host, int at, long bytes, long stream) {
        machine().copies.copy(Place.at(address), direct(host).plus(at), bytes, stream);
    }

    @Override
    public long moduleLoadData(byte[] image) {
        return machine().modules.load(image);
    }
    /** The options steer a compiler, and the emulator has none. */
    @Override
    public long moduleLoadDataEx(byte[] image, int[] options, long[] values) {
        return moduleLoadData(image);
    }

    @Override
    public void moduleUnload(long module) {
        machine().modules.unload(module);
    }

    @Override
    public long moduleGetFunction(long module, String name) {
        return machine().modules.function(module, name);
    }

    @Override
    public void funcSetAttribute(long function, int attribute, int value) {
        machine().functions.setAttribute(function, attribute, value);
    }

    @Override
    public void funcSetCacheConfig(long function, int config) {
        machine().functions.setCacheConfig(function, config);
    }

    @Override
    public long streamCreateWithPriority(int flags, int priority) {
        return machine().streams.create(flags, priority);
    }

    @Override
    public void streamSynchronize(long stream) {
        machine().streams.synchronize(stream);
    }

    @Override
    public void streamWaitEvent(long stream, long event) {
        machine().events.makeStreamWait(stream, event);
    }

    @Override
    public boolean streamIsCapturing(long stream) {
        try {
            return machine().captures.status(stream) != 0;
        } catch (DriverException asNativeDriverDoes) {
            return true;
        }
    }

    @Override
    public void streamDestroy(long stream) {
        machine().streams.destroy(stream);
    }

    @Override
    public long eventCreate(int flags) {
        return machine().events.create(flags);
    }

    @Override
    public void eventRecord(long event, long stream) {
        machine().events.record(event, stream);
    }

    @Override
    public boolean eventQuery(long event) {
        try {
            machine().events.query(event);
            return true;
        } catch (DriverException e) {
            if (e.code() != Result.NOT_READY.code) {
                throw e;
            }
            return false;
        }
    }

    @Override
    public void eventSynchronize(long event) {
        machine().events.synchronize(event);
    }

    @Override
    public float eventElapsedTime(long start, long end) {
        return machine().events.elapsedMillis(start, end);
    }

    @Override
    public void eventDestroy(long event) {
        machine().events.destroy(event);
    }

    private static Place direct(ByteBuffer host) {
        Result.INVALID_VALUE.unless(host.isDirect(), "the buffer is not direct");
        return Place.of(host);
    }
}
