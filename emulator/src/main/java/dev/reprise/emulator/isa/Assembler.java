package dev.reprise.emulator.isa;

import dev.reprise.emulator.kernel.Code;
import dev.reprise.emulator.kernel.Step;
import dev.reprise.emulator.kernel.Warp;
import dev.reprise.emulator.ptx.Routine;
import dev.reprise.emulator.ptx.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Collects one routine's steps, register slots and frame layout. */
final class Assembler {
    final Linker linker;
    final Layout frame = new Layout();

    /** The first step of each instruction. It is complete only when the whole routine is. */
    final int[] starts;

    private final Routine routine;
    private final List<Step> steps = new ArrayList<>();
    private final IdentityHashMap<Symbol, Integer> registers = new IdentityHashMap<>();
    private final Map<Long, Integer> constants = new HashMap<>();
    private final List<Integer> temporaries = new ArrayList<>();
    private int slots;

    /** The slot of the carry flag. */
    final int carry = newSlot();

    Assembler(Linker linker, Routine routine) {
        this.linker = linker;
        this.routine = routine;
        starts = new int[routine.body.size() + 1];
    }

    void assemble(Code code) {
        code.results = frame.placeAll(routine.results);
        code.parameters = routine.kernel ? List.of() : frame.placeAll(routine.parameters);
        if (!routine.defined) {
            add(new Step(SystemCalls.body(routine.name, code), Step.ALWAYS, false, 0));
        }
        for (int i = 0; i < routine.body.size(); i++) {
            new Decoder(this, routine.body.get(i)).decode();
            starts[i + 1] = steps.size();
        }
        add(new Step(Warp::returnFromCall, Step.ALWAYS, false, 0));
        code.steps = steps.toArray(new Step[0]);
        code.frameBytes = frame.bytes();
        code.registers = new long[slots];
        for (Map.Entry<Long, Integer> constant : constants.entrySet()) {
            Arrays.fill(code.registers, constant.getValue(), constant.getValue() + Warp.LANES, constant.getKey());
        }
    }

    void add(Step step) {
        steps.add(step);
    }

    int register(Symbol register) {
        return registers.computeIfAbsent(register, key -> newSlot());
    }

    int constant(long value) {
        return constants.computeIfAbsent(value, key -> newSlot());
    }

    /** Instructions share their temporaries. */
    int temporary(int index) {
        if (index == temporaries.size()) {
            temporaries.add(newSlot());
        }
        return temporaries.get(index);
    }

    private int newSlot() {
        slots += Warp.LANES;
        return slots - Warp.LANES;
    }
}
