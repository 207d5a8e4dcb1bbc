package dev.reprise.gpu.host;

import dev.reprise.cuda.MemoryDriver;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.memory.DeviceRegion;
import dev.reprise.gpu.memory.Span;
import dev.reprise.gpu.os.AddressTakenException;
import dev.reprise.gpu.os.Libc;
import dev.reprise.replay.Current;
import dev.reprise.replay.Words;
import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSource;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.List;

/** Managed memory. A block is one of the driver's managed allocations, steered to its address. */
final class Managed extends Served {
    static final String TABLE = "gpu/managed";
    static final int ATTACH_GLOBAL = 1;
    static final int ATTACH_HOST = 2;

    private static final long MAGIC = 0x4e414d5550475052L; // "RPGPUMAN"
    private static final int CONCURRENT_MANAGED_ACCESS = 89;
    private static final String WHAT = "managed memory";

    final Advice advice = new Advice();

    Managed(CudaState state) {
        super(state, Areas.MANAGED, TABLE, MAGIC);
    }

    /** JCuda gives a buffer only for memory that starts out attached to the host. */
    void allocate(Call call) {
        int flags = call.intAt(2);
        long unused = allocate(call, flags == ATTACH_GLOBAL || flags == ATTACH_HOST, flags == ATTACH_HOST);
    }

    /** Only there does it make no difference what memory is attached to, so that allocations can share a block. */
    @Override
    boolean worksOn(int device) {
        return state.driver().deviceGetAttribute(CONCURRENT_MANAGED_ACCESS, device) != 0;
    }

    @Override
    public void map(Span block) {
        claim(WHAT, block);
        MemoryDriver driver = state.driver().memory();
        long address = 0;
        try (MemoryDriver.Steering steering = driver.steer()) {
            steering.offer(block.address(), block.bytes());
            address = driver.memAllocManaged(block.bytes());
        } finally {
            if (address != block.address()) {
                Libc.munmap(block.address(), block.bytes());
            }
        }
        if (address != block.address()) {
            driver.memFree(address);
            throw new AddressTakenException(WHAT, block.address(), block.bytes());
        }
    }

    @Override
    public void unmap(Span block) {
        state.driver().memory().memFree(block.address());
        Libc.munmap(block.address(), block.bytes());
    }

    @Override
    void forget(Span span) {
        advice.forget(span);
    }

    @Override
    void writeDetails(Words.Writer out) {
        advice.write(out);
    }

    @Override
    void readDetails(Words.Reader in) {
        advice.read(in);
    }

    /** Copied by the driver: the host's own reads would move every page off the device. */
    @Override
    List<Region> contents() {
        List<Region> regions = new ArrayList<>();
        for (Ranges.Range range : ranges.all()) {
            regions.add(new DeviceRegion(
                    state.driver(), state.handles.real(range.context()), regionName(range.base()), range.contents()));
        }
        return regions;
    }

    @Override
    void rebuild(RegionSource source) {
        for (Ranges.Range range : ranges.all()) {
            int device = state.deviceOf(range.context());
            if (!worksOn(device)) {
                throw new RepriseException("The program holds managed memory, and GPU " + device
                        + " has no concurrent managed access. Choose another with CUDA_VISIBLE_DEVICES.");
            }
            try (Current current = state.enter(range.context())) {
                for (Span block : range.allocator().mappings()) {
                    map(block);
                }
                advice.replay(state.driver().memory(), new Span(range.base(), Areas.MANAGED.range()));
            }
        }
        source.read(contents());
    }
}
