package dev.reprise.jvm.stream;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.vm.Internals;
import dev.reprise.seam.Region;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A region that lives at an offset in the array {@code base}, or at an address if that is null. */
public record MemoryRegion(String name, @Nullable Object base, long start, long size) implements Region {
    @Override
    public Port open(ByteBuffer staging) {
        long address = Internals.address(staging);
        return new Port() {
            @Override
            public void drain(long offset, int at, int length) {
                UNSAFE.copyMemory(base, start + offset, null, address + at, length);
            }

            @Override
            public void fill(long offset, int at, int length) {
                UNSAFE.copyMemory(null, address + at, base, start + offset, length);
            }
        };
    }
}
