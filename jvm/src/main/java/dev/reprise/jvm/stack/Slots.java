package dev.reprise.jvm.stack;

import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.program.Program;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A frame's values: its locals, its operands, then the arguments of its pending call. Dead ones are zero. */
public final class Slots {
    private record Slot(int kind, long bits, @Nullable Object reference, String name) {}

    private static final int EMPTY = 0;
    private static final int PRIMITIVE = 1;
    private static final int REFERENCE = 2;
    private static final int STAND_IN = 3;

    private final List<Slot> slots = new ArrayList<>();

    int size() {
        return slots.size();
    }

    void addEmpty() {
        slots.add(new Slot(EMPTY, 0, null, ""));
    }

    void addBits(long bits) {
        slots.add(new Slot(PRIMITIVE, bits, null, ""));
    }

    /** The name is what a refusal calls the slot. */
    void addReference(@Nullable Object reference, String name) {
        slots.add(new Slot(REFERENCE, 0, reference, name));
    }

    /** See {@link StandIns}. */
    void addStandIn(Class<?> type) {
        slots.add(new Slot(STAND_IN, 0, null, type.getName()));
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
            heap.out().writeCount(slot.kind());
            switch (slot.kind()) {
                case PRIMITIVE -> heap.out().writeLong(slot.bits());
                case REFERENCE -> heap.writeRoot(slot.reference(), slot.name());
                case STAND_IN -> heap.out().writeText(slot.name());
                default -> {}
            }
        }
    }

    public static Slots read(HeapReader heap, Program program) {
        Slots slots = new Slots();
        for (int left = heap.in().readCount(); left > 0; left--) {
            switch (heap.in().readCount()) {
                case REFERENCE -> slots.addReference(heap.read(), "");
                case PRIMITIVE -> slots.addBits(heap.in().readLong());
                case STAND_IN ->
                    slots.addReference(StandIns.make(program.load(heap.in().readText())), "");
                default -> slots.addEmpty();
            }
        }
        return slots;
    }
}
