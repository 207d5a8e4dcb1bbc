package dev.reprise.jvm.stack;

import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A frame's values: its locals, its operands, then the arguments of its pending call. Dead ones are zero. */
public final class Slots {
    private record Slot(long bits, @Nullable Object reference, String name) {}

    private static final Slot EMPTY = new Slot(0, null, "");
    private static final int PRIMITIVE = 1;
    private static final int REFERENCE = 2;

    private final List<Slot> slots = new ArrayList<>();

    void addEmpty() {
        slots.add(EMPTY);
    }

    void addBits(long bits) {
        slots.add(new Slot(bits, null, ""));
    }

    /** The name is what a refusal calls the slot. */
    void addReference(@Nullable Object reference, String name) {
        slots.add(new Slot(0, reference, name));
    }

    long bits(int slot) {
        return slots.get(slot).bits();
    }

    @Nullable
    Object reference(int slot) {
        return slots.get(slot).reference();
    }

    public void write(HeapWriter heap) {
        heap.out().writeCount(slots.size());
        for (Slot slot : slots) {
            if (slot.reference() != null) {
                heap.out().writeCount(REFERENCE);
                heap.writeRoot(slot.reference(), slot.name());
            } else if (slot.bits() != 0) {
                heap.out().writeCount(PRIMITIVE);
                heap.out().writeLong(slot.bits());
            } else {
                heap.out().writeCount(0);
            }
        }
    }

    public static Slots read(HeapReader heap) {
        Slots slots = new Slots();
        for (int left = heap.in().readCount(); left > 0; left--) {
            switch (heap.in().readCount()) {
                case REFERENCE -> slots.addReference(heap.read(), "");
                case PRIMITIVE -> slots.addBits(heap.in().readLong());
                default -> slots.addEmpty();
            }
        }
        return slots;
    }
}
