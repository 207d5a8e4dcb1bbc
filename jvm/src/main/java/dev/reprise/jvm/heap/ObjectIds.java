package dev.reprise.jvm.heap;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import java.util.ArrayList;
import java.util.List;

/** Numbers objects in the order they are met. The index is off the heap, of which the job may have little to spare. */
final class ObjectIds implements AutoCloseable {
    static final int NEW = -1;

    private static final int BLOCK_BITS = 14;
    private static final int BLOCK_MASK = (1 << BLOCK_BITS) - 1;

    private final List<Object[]> blocks = new ArrayList<>();
    private int size;

    /** Open addressing. A cell holds an identity hash above an id plus one, or 0. */
    private int tableBits = 12;

    private long table = allocate(tableBits);

    int size() {
        return size;
    }

    Object get(int id) {
        return blocks.get(id >>> BLOCK_BITS)[id & BLOCK_MASK];
    }

    /** The object's id, or {@link #NEW}. */
    int find(Object object) {
        long cell = UNSAFE.getLong(cellOf(object, System.identityHashCode(object)));
        return (int) cell - 1;
    }

    /** The object's id if it has one. Otherwise it gets the next, and the result is {@link #NEW}. */
    int findOrAdd(Object object, int hash) {
        long address = cellOf(object, hash);
        long cell = UNSAFE.getLong(address);
        if (cell != 0) {
            return (int) cell - 1;
        }
        if ((size & BLOCK_MASK) == 0) {
            blocks.add(new Object[BLOCK_MASK + 1]);
        }
        blocks.get(size >>> BLOCK_BITS)[size & BLOCK_MASK] = object;
        size = Math.incrementExact(size);
        UNSAFE.putLong(address, ((long) hash << Integer.SIZE) | size);
        if (size > (3L << tableBits) / 4) {
            grow();
        }
        return NEW;
    }

    @Override
    public void close() {
        UNSAFE.freeMemory(table);
    }

    /** The address of the object's cell, or of the empty one where it belongs. */
    private long cellOf(Object object, int hash) {
        for (long index = home(hash); ; index = next(index)) {
            long address = table + index * Long.BYTES;
            long cell = UNSAFE.getLong(address);
            if (cell == 0 || ((int) (cell >>> Integer.SIZE) == hash && get((int) cell - 1) == object)) {
                return address;
            }
        }
    }

    /** From the hash's top bits, so that growing keeps the cells' order and runs through memory in sequence. */
    private long home(int hash) {
        return (hash * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - tableBits);
    }

    private long next(long index) {
        return (index + 1) & ((1L << tableBits) - 1);
    }

    private void grow() {
        long old = table;
        long oldCells = 1L << tableBits;
        table = allocate(tableBits + 1);
        tableBits++;
        for (long from = 0; from < oldCells; from++) {
            long cell = UNSAFE.getLong(old + from * Long.BYTES);
            if (cell != 0) {
                long index = home((int) (cell >>> Integer.SIZE));
                while (UNSAFE.getLong(table + index * Long.BYTES) != 0) {
                    index = next(index);
                }
                UNSAFE.putLong(table + index * Long.BYTES, cell);
            }
        }
        UNSAFE.freeMemory(old);
    }

    private static long allocate(int bits) {
        long bytes = (long) Long.BYTES << bits;
        long address = UNSAFE.allocateMemory(bytes);
        UNSAFE.setMemory(address, bytes, (byte) 0);
        return address;
    }
}
