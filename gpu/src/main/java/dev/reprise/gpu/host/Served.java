package dev.reprise.gpu.host;

import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.RefusedCalls;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Pointers;
import dev.reprise.gpu.memory.Allocator;
import dev.reprise.gpu.memory.Span;
import dev.reprise.gpu.os.AddressTakenException;
import dev.reprise.gpu.os.Libc;
import dev.reprise.replay.Current;
import dev.reprise.replay.Entry;
import dev.reprise.replay.Words;
import dev.reprise.seam.BufferRegion;
import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSource;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** What pinned and managed memory have in common: Reprise serves both at addresses of its own. */
abstract class Served implements Allocator.Backing {
    static final int INVALID_VALUE = 1;
    private static final int VERSION = 1;

    final CudaState state;

    /** Guarded by the state's monitor, as are the subclasses' own tables. */
    final Ranges ranges;

    private final String table;
    private final long magic;

    Served(CudaState state, Ranges.Area area, String table, long magic) {
        this.state = state;
        this.ranges = new Ranges(area, this);
        this.table = table;
        this.magic = magic;
    }

    /** Drops what is kept about the allocations in a span, which are gone. */
    abstract void forget(Span span);

    /** Writes that. */
    abstract void writeDetails(Words.Writer out);

    abstract void readDetails(Words.Reader in);

    abstract List<Region> contents();

    /** Puts memory and contents behind the allocations that have been read. */
    abstract void rebuild(RegionSource source);

    /**
     * Treats a call that takes a pointer and a size. Returns the address, or 0 if the call has failed or has been left
     * to the driver, as it is if the arguments are bad.
     */
    long allocate(Call call, boolean canServe, boolean hasBuffer) {
        long bytes = call.longAt(1);
        long address = 0;
        try {
            long context = canServe && bytes > 0 && call.optional(0) != null ? state.contextOf(call) : 0;
            if (state.deviceOf(context) >= 0 && worksOn(state.deviceOf(context))) {
                state.checkCapture();
                synchronized (state) {
                    address = ranges.allocate(context, bytes);
                }
            }
        } catch (DriverException | AddressTakenException leftToTheDriver) {
            // Which gives its own error, if it has one.
        }
        if (address != 0) {
            Pointers.setMemory(call.argument(0), address, hasBuffer ? bytes : 0);
            call.answer(0);
        } else if (call.proceed() && bytes > 0) {
            RefusedCalls.holds(
                    state,
                    call,
                    call.optional(0),
                    "The program holds memory from " + call.name() + " at an address that Reprise could not fix."
                            + " Free it before a checkpoint, or set no limit on address space (ulimit -v) and use a GPU"
                            + " with concurrent managed access.");
        }
        return address;
    }

    boolean worksOn(int device) {
        return true;
    }

    /** Answers a call that frees an address in the area. */
    void free(Call call, long address) {
        try {
            List<Entry.Context> contexts;
            synchronized (state) {
                Span allocation = ranges.find(address);
                contexts = allocation != null && allocation.address() == address ? state.log.contexts() : List.of();
            }
            // The work of any context may be using it.
            for (Entry.Context context : contexts) {
                if (context.active()) {
                    state.awaitWork(context.handle());
                }
            }
            synchronized (state) {
                call.answer(release(address) ? 0 : INVALID_VALUE);
            }
        } catch (DriverException e) {
            call.answer(e.code());
        }
    }

    /** The driver has let go of a context's blocks. */
    void ended(long context) {
        for (Span block : ranges.close(context)) {
            forget(block);
            Libc.munmap(block.address(), block.bytes());
        }
    }

    List<Region> capture() {
        List<Region> regions = new ArrayList<>(contents());
        if (!regions.isEmpty()) {
            Words.Writer out = new Words.Writer(magic, VERSION);
            ranges.write(out);
            writeDetails(out);
            regions.add(new BufferRegion(table, ByteBuffer.wrap(out.toBytes())));
        }
        return regions;
    }

    void restore(RegionSource source) {
        Words.Reader in = new Words.Reader("table " + table, source.read(table), magic, VERSION);
        ranges.read(in);
        readDetails(in);
        in.end();
        rebuild(source);
    }

    String regionName(long address) {
        return table + "/" + Long.toHexString(address);
    }

    static void claim(String what, Span block) {
        if (!Libc.claim(block.address(), block.bytes())) {
            throw new AddressTakenException(what, block.address(), block.bytes());
        }
    }

    private boolean release(long address) {
        Span allocation = ranges.find(address);
        if (allocation == null || allocation.address() != address) {
            return false;
        }
        forget(allocation);
        // The thread that frees need not have a context.
        try (Current current = state.enter(ranges.contextAt(address))) {
            return ranges.free(address);
        }
    }
}
