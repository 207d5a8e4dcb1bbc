package dev.reprise.emulator.ptx;

import java.util.List;

/** An instruction's operand, or an element of an initialiser. */
public sealed interface Operand {
    /** A register or a symbol: {@code p}, {@code !p} or {@code table+4}. */
    record Name(String name, boolean negated, long offset) implements Operand {}

    /** A constant, written as an {@code S64}, an {@code F32} or an {@code F64}. */
    record Literal(Type written, long bits) implements Operand {
        /** Its bits as an operand of some type. */
        public long as(Type type) {
            if (type == written || (type != Type.F32 && type != Type.F64)) {
                return type == Type.PRED && bits != 0 ? 1 : bits;
            }
            double value =
                    switch (written) {
                        case F32 -> Float.intBitsToFloat((int) bits);
                        case F64 -> Double.longBitsToDouble(bits);
                        default -> (double) bits;
                    };
            return type == Type.F32 ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
        }
    }

    /** {@code [base+offset]}. */
    record Address(Operand base, long offset) implements Operand {}

    /** A vector, an argument list, or a pair of results {@code a|b}. */
    record Group(List<Operand> elements) implements Operand {}

    /** One byte of an address in an initialiser: {@code 0xff00(table)}. */
    record Masked(long mask, Operand value) implements Operand {}
}
