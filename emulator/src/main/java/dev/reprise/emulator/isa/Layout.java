package dev.reprise.emulator.isa;

import dev.reprise.emulator.base.Sizes;
import dev.reprise.emulator.kernel.Span;
import dev.reprise.emulator.ptx.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Gives variables offsets in one space, as they are first used. */
final class Layout {
    private final IdentityHashMap<Variable, Span> spans = new IdentityHashMap<>();
    private int bytes;

    Span place(Variable variable) {
        Span span = spans.get(variable);
        if (span == null) {
            span = new Span((int) Sizes.align(bytes, variable.alignment()), Math.toIntExact(variable.bytes()));
            spans.put(variable, span);
            bytes = Math.addExact(span.offset(), span.bytes());
        }
        return span;
    }

    List<Span> placeAll(List<Variable> variables) {
        List<Span> placed = new ArrayList<>();
        for (Variable variable : variables) {
            placed.add(place(variable));
        }
        return placed;
    }

    boolean holds(Variable variable) {
        return spans.containsKey(variable);
    }

    int bytes() {
        return bytes;
    }
}
