package dev.reprise.gpu.libcuda;

import com.sun.jna.Callback;
import com.sun.jna.CallbackReference;
import com.sun.jna.Pointer;
import dev.reprise.cuda.MemoryDriver;
import dev.reprise.gpu.memory.Span;
import dev.reprise.gpu.os.Libc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stands between {@code libcuda} and {@code mmap} while it is open. The driver reserves addresses by mapping nearly a
 * chunk more than it needs, without access, and unmapping what is not aligned. Plugging the other gaps in the address
 * space would steer it too, but also every other thread of the JVM.
 */
final class MmapSteering implements MemoryDriver.Steering {
    /** The native signature. */
    public interface Mmap extends Callback {
        long invoke(long address, long bytes, int protection, int flags, int file, long offset);
    }

    /** The native signature. */
    public interface Munmap extends Callback {
        int invoke(long address, long bytes);
    }

    /** Holds its callback for good, as another thread may still be in it when the slot has been put back. */
    private record Hook(Pointer slot, Pointer original, Callback callback) {}

    private static final List<Hook> HOOKS = findHooks();
    private static volatile @Nullable MmapSteering open;

    private final Thread thread = Thread.currentThread();
    private final List<Span> offers = new ArrayList<>();
    private int reservations;

    /** What the driver believes it has mapped beyond the last offer. It may be another mapping's. */
    private long excess = -1;

    MmapSteering() {
        open = this;
        for (Hook hook : HOOKS) {
            hook.slot.setPointer(0, CallbackReference.getFunctionPointer(hook.callback));
        }
    }

    @Override
    public void offer(long address, long bytes) {
        offers.add(new Span(address, bytes));
    }

    @Override
    public int reservations() {
        return reservations;
    }

    @Override
    public void close() {
        for (Hook hook : HOOKS) {
            hook.slot.setPointer(0, hook.original);
        }
        open = null;
    }

    private static long mmap(long address, long bytes, int protection, int flags, int file, long offset) {
        MmapSteering steering = ofThisThread();
        if (steering != null && protection == 0 && (flags & Libc.MAP_FIXED) == 0 && bytes > MemoryDriver.CHUNK) {
            steering.reservations++;
            for (int i = 0; i < steering.offers.size(); i++) {
                if (steering.offers.get(i).bytes() == ((bytes - 1) & -MemoryDriver.CHUNK)) {
                    Span offer = steering.offers.remove(i);
                    steering.excess = offer.end();
                    return Libc.mmap(offer.address(), offer.bytes(), protection, flags | Libc.MAP_FIXED, file, offset);
                }
            }
        }
        return Libc.mmap(address, bytes, protection, flags, file, offset);
    }

    private static int munmap(long address, long bytes) {
        MmapSteering steering = ofThisThread();
        if (steering != null && address == steering.excess) {
            steering.excess = -1;
            return 0;
        }
        return Libc.munmap(address, bytes);
    }

    private static @Nullable MmapSteering ofThisThread() {
        MmapSteering steering = open;
        return steering != null && steering.thread.equals(Thread.currentThread()) ? steering : null;
    }

    /** All or none, since a steered mapping is safe only if its excess is not unmapped. */
    private static List<Hook> findHooks() {
        Mmap mmap = MmapSteering::mmap;
        Munmap munmap = MmapSteering::munmap;
        Map<String, Pointer> imports = Imports.of("libcuda.so.1");
        List<Hook> hooks = new ArrayList<>();
        for (String name : List.of("munmap", "mmap", "mmap64")) {
            Pointer slot = imports.get(name);
            if (slot != null && Libc.makeWritable(slot)) {
                hooks.add(new Hook(slot, slot.getPointer(0), hooks.isEmpty() ? munmap : mmap));
            } else if (hooks.isEmpty()) {
                break;
            }
        }
        return hooks;
    }
}
