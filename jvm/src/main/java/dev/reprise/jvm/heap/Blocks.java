package dev.reprise.jvm.heap;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;

/** A list that takes one reference of the job's heap for each element, since it never copies itself to grow. */
final class Blocks extends AbstractList<Object> {
    private static final int BLOCK_BITS = 14;
    private static final int BLOCK_MASK = (1 << BLOCK_BITS) - 1;

    private final List<Object[]> blocks = new ArrayList<>();
    private int size;

    @Override
    public int size() {
        return size;
    }

    @Override
    public Object get(int index) {
        return blocks.get(index >>> BLOCK_BITS)[index & BLOCK_MASK];
    }

    @Override
    public Object set(int index, Object element) {
        Object[] block = blocks.get(index >>> BLOCK_BITS);
        Object old = block[index & BLOCK_MASK];
        block[index & BLOCK_MASK] = element;
        return old;
    }

    @Override
    public boolean add(Object element) {
        if ((size & BLOCK_MASK) == 0) {
            blocks.add(new Object[BLOCK_MASK + 1]);
        }
        set(size, element);
        size = Math.incrementExact(size);
        return true;
    }
}
