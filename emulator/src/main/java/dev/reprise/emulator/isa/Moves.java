package dev.reprise.emulator.isa;

import dev.reprise.emulator.kernel.Windows;
import dev.reprise.emulator.ptx.Operand;
import dev.reprise.emulator.ptx.Space;
import dev.reprise.emulator.ptx.Type;
import java.util.List;

/** Moves, packing and unpacking, and conversions between address spaces. */
final class Moves {
    private Moves() {}

    static void decode(Decoder d) {
        if (d.opcode.equals("mov")) {
            move(d, d.type());
            return;
        }
        Space space = d.modifiers.takeSpace();
        long window = space == Space.SHARED ? Windows.SHARED : space == Space.LOCAL ? Windows.LOCAL : 0;
        if (d.opcode.equals("isspacep")) {
            long expected = space == Space.PARAM ? Windows.PARAMETERS : window;
            d.compute(Type.U64, (a, b, c) -> Windows.of(a) == expected ? 1 : 0);
            return;
        }
        Type type = d.type();
        boolean fromGeneric = d.modifiers.take("to");
        if (window == 0) {
            copy(d, d.out(0), d.in(1, type));
        } else {
            d.compute(type, fromGeneric ? (a, b, c) -> a - window : (a, b, c) -> window + (int) a);
        }
    }

    static void copy(Decoder d, int to, int from) {
        d.emit(((Formula) (a, b, c) -> a).on(to, from, from, from));
    }

    private static void move(Decoder d, Type type) {
        List<Operand> targets = d.elements(0);
        List<Operand> sources = d.elements(1);
        if (targets.size() > 1 && sources.size() > 1) {
            throw d.lacking();
        }
        int value = d.in(sources.get(0), sources.size() == 1 ? type : Type.B32);
        for (int i = 1; i < sources.size(); i++) {
            int shift = i * type.bits / sources.size();
            value = d.derive(
                    (low, high, c) -> (low & ~(-1L << shift)) | high << shift,
                    value,
                    d.in(sources.get(i), Type.B32),
                    value);
        }
        for (int i = targets.size() - 1; i > 0; i--) {
            int shift = i * type.bits / targets.size();
            d.emit(((Formula) (a, b, c) -> a >>> shift).on(d.out(targets.get(i)), value, value, value));
        }
        copy(d, d.out(targets.get(0)), value);
    }
}
