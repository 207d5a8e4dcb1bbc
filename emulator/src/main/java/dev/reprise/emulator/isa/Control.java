package dev.reprise.emulator.isa;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.kernel.Action;
import dev.reprise.emulator.kernel.Code;
import dev.reprise.emulator.kernel.Span;
import dev.reprise.emulator.kernel.Warp;
import dev.reprise.emulator.ptx.Operand;
import dev.reprise.emulator.ptx.Routine;
import dev.reprise.emulator.ptx.Symbol;
import dev.reprise.emulator.ptx.Type;
import dev.reprise.emulator.ptx.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Branches, calls, and instructions that have no effect here. */
final class Control {
    private Control() {}

    static void decode(Decoder d) {
        d.modifiers.take("uni");
        switch (d.opcode) {
            case "bra" -> {
                int[] starts = d.assembler.starts;
                int target = d.symbol(d.operand(0), Symbol.Label.class).index();
                d.emit((warp, lanes) -> warp.jump(lanes, starts[target]));
            }
            case "brx" -> branchByIndex(d);
            case "call" -> call(d);
            case "ret" -> d.emit(Warp::returnFromCall);
            case "exit" -> d.emit(Warp::exit);
            case "trap", "brkpt" ->
                d.emit((warp, lanes) -> {
                    throw Result.LAUNCH_FAILED.because("a thread trapped");
                });
            // Sleeps, fences and prefetches. The first two are signs of a loop that waits.
            default -> {
                d.modifiers.ignore("");
                d.emit((warp, lanes) -> warp.poll());
            }
        }
    }

    private static void branchByIndex(Decoder d) {
        d.modifiers.take("idx");
        int[] starts = d.assembler.starts;
        List<String> labels = d.symbol(d.operand(1), Symbol.Targets.class).labels();
        int[] targets = new int[labels.size()];
        for (int i = 0; i < targets.length; i++) {
            targets[i] = d.symbol(new Operand.Name(labels.get(i), false, 0), Symbol.Label.class)
                    .index();
        }
        d.emit(byValue(d.in(0, Type.U32), Type.U32, (warp, lanes, index) -> {
            Result.INVALID_PC.unless(index < targets.length, "a branch index is out of range");
            warp.jump(lanes, starts[targets[(int) index]]);
        }));
    }

    private static void call(Decoder d) {
        int calleeAt = d.operand(0) instanceof Operand.Group ? 1 : 0;
        List<Span> results = spans(d, calleeAt - 1);
        List<Span> arguments = spans(d, calleeAt + 1);
        if (d.find(d.operand(calleeAt)) instanceof Routine routine) {
            Code callee = d.assembler.linker.code(routine);
            d.emit((warp, lanes) -> warp.call(lanes, callee, arguments, results));
            return;
        }
        Map<Long, Code> functions = d.assembler.linker.functions();
        d.emit(byValue(d.in(calleeAt, Type.U64), Type.U64, (warp, lanes, address) -> {
            Code callee = functions.get(address);
            if (callee == null) {
                throw Result.INVALID_PC.at(address, "is not a function of this module");
            }
            warp.call(lanes, callee, arguments, results);
        }));
    }

    private static List<Span> spans(Decoder d, int index) {
        List<Span> spans = new ArrayList<>();
        if (index >= 0 && index < d.operands() && d.operand(index) instanceof Operand.Group group) {
            for (Operand element : group.elements()) {
                spans.add(d.assembler.frame.place(d.symbol(element, Variable.class)));
            }
        }
        return spans;
    }

    private interface Choice {
        void take(Warp warp, int lanes, long value);
    }

    /** Splits the lanes by the value of a register. */
    private static Action byValue(int slot, Type type, Choice choice) {
        return (warp, lanes) -> {
            int rest = lanes;
            while (rest != 0) {
                long value = type.extend(warp.registers[slot + Integer.numberOfTrailingZeros(rest)]);
                int same = rest & Collectives.lanesEqualTo(value, type, warp.registers, slot);
                choice.take(warp, same, value);
                rest &= ~same;
            }
        };
    }
}
