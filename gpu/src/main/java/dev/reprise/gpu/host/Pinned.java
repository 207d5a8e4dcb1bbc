package dev.reprise.gpu.host;

import com.sun.jna.Pointer;
import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.memory.Span;
import dev.reprise.gpu.os.Libc;
import dev.reprise.replay.Current;
import dev.reprise.replay.Words;
import dev.reprise.seam.BufferRegion;
import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Pinned memory. A block is mapped and then registered, which gives it the same address on every device. */
final class Pinned extends Served {
    static final String TABLE = "gpu/pinned";

    private static final long MAGIC = 0x4e49505550475052L; // "RPGPUPIN"
    private static final int PORTABLE = 1;
    private static final int DEVICE_MAP = 2;
    private static final int WRITE_COMBINED = 4;
    private static final long LARGEST_REGION = 1 << 30;

    /** By the address of the allocation, unless they are 0. With unified addressing they change nothing. */
    private final TreeMap<Long, Integer> flags = new TreeMap<>();

    Pinned(CudaState state) {
        super(state, Areas.PINNED, TABLE, MAGIC);
    }

    void allocate(Call call, int chosen) {
        long address = allocate(call, (chosen & ~(PORTABLE | DEVICE_MAP | WRITE_COMBINED)) == 0, true);
        if (address != 0 && chosen != 0) {
            synchronized (state) {
                flags.put(address, chosen);
            }
        }
    }

    /** What {@code cuMemHostGetFlags} gives, or -1 if no allocation holds the address. */
    int flagsAt(long address) {
        synchronized (state) {
            Span allocation = ranges.find(address);
            return allocation == null ? -1 : flags.getOrDefault(allocation.address(), 0) | DEVICE_MAP;
        }
    }

    @Override
    public void map(Span block) {
        reserve(block);
        try {
            register(block);
        } catch (DriverException e) {
            Libc.munmap(block.address(), block.bytes());
            throw e;
        }
    }

    @Override
    public void unmap(Span block) {
        state.driver().memory().memHostUnregister(block.address());
        Libc.munmap(block.address(), block.bytes());
    }

    @Override
    void forget(Span span) {
        flags.subMap(span.address(), span.end()).clear();
    }

    @Override
    void writeDetails(Words.Writer out) {
        out.put(flags.size());
        for (Map.Entry<Long, Integer> entry : flags.entrySet()) {
            out.put(entry.getKey(), entry.getValue());
        }
    }

    @Override
    void readDetails(Words.Reader in) {
        for (int left = in.count(); left > 0; left--) {
            flags.put(in.next(), in.nextInt());
        }
    }

    @Override
    List<Region> contents() {
        List<Region> regions = new ArrayList<>();
        for (Ranges.Range range : ranges.all()) {
            for (Span run : range.contents()) {
                for (long at = run.address(); at < run.end(); at += LARGEST_REGION) {
                    long bytes = Math.min(LARGEST_REGION, run.end() - at);
                    regions.add(new BufferRegion(regionName(at), new Pointer(at).getByteBuffer(0, bytes)));
                }
            }
        }
        return regions;
    }

    /** Fills before it pins, so that many threads share the page faults. */
    @Override
    void rebuild(RegionSource source) {
        for (Ranges.Range range : ranges.all()) {
            for (Span block : range.allocator().mappings()) {
                reserve(block);
            }
        }
        source.read(contents());
        for (Ranges.Range range : ranges.all()) {
            try (Current current = state.enter(range.context())) {
                for (Span block : range.allocator().mappings()) {
                    register(block);
                }
            }
        }
    }

    private static void reserve(Span block) {
        claim("pinned memory", block);
        Libc.preferHugePages(block.address(), block.bytes());
    }

    private void register(Span block) {
        state.driver().memory().memHostRegister(block.address(), block.bytes(), PORTABLE | DEVICE_MAP);
    }
}
