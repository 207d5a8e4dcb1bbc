package dev.reprise.jvm.heap;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Each read object's shape. It is off the heap, so that a restore needs no more of that than its checkpoint did. */
final class ShapesById {
    private final List<Shape> shapes = new ArrayList<>();
    private final IdentityHashMap<Shape, Integer> numbers = new IdentityHashMap<>();
    private long table;
    private long capacity;

    void set(int id, Shape shape) {
        if (id >= capacity) {
            capacity = 2L * id + 1024;
            table = UNSAFE.reallocateMemory(table, capacity * Integer.BYTES);
        }
        Integer number = numbers.get(shape);
        if (number == null) {
            number = shapes.size();
            numbers.put(shape, number);
            shapes.add(shape);
        }
        UNSAFE.putInt(table + (long) id * Integer.BYTES, number);
    }

    Shape get(int id) {
        return shapes.get(UNSAFE.getInt(table + (long) id * Integer.BYTES));
    }

    void free() {
        UNSAFE.freeMemory(table);
        table = 0;
        capacity = 0;
    }
}
