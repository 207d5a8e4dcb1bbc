package dev.reprise.emulator.isa;

import dev.reprise.emulator.ptx.Operand;
import dev.reprise.emulator.ptx.Type;
import java.util.function.LongUnaryOperator;

/** Logic, shifts and bit fields. */
final class Bits {
    private Bits() {}

    static void decode(Decoder d, Type t) {
        switch (d.opcode) {
            case "lop3" -> {
                if (!(d.operand(4) instanceof Operand.Literal table) || d.operands() != 5) {
                    throw d.lacking();
                }
                Formula lookUp = (a, b, c) -> lookUp((int) table.bits(), a, b, c);
                d.emit(lookUp.on(d.out(0), d.in(1, t), d.in(2, t), d.in(3, t)));
            }
            case "bfi" -> {
                int position = d.in(3, t);
                int field = d.derive(
                        (at, length, c) -> shiftLeft(ones(length & 0xff), at & 0xff), position, d.in(4, t), position);
                int moved = d.derive((a, at, c) -> shiftLeft(a, at & 0xff), d.in(1, t), position, position);
                Formula merge = (a, b, mask) -> (a & mask) | (b & ~mask);
                d.emit(merge.on(d.out(0), moved, d.in(2, t), field));
            }
            default -> d.compute(t, formula(d, t));
        }
    }

    private static Formula formula(Decoder d, Type t) {
        return switch (d.opcode) {
            case "not" -> (a, b, c) -> ~a;
            case "cnot" -> (a, b, c) -> t.unsigned(a) == 0 ? 1 : 0;
            case "shl" -> (a, b, c) -> shiftLeft(a, Type.U32.extend(b));
            case "shr" -> (a, b, c) -> shiftRight(t, a, Type.U32.extend(b));
            case "shf" -> {
                boolean left = d.modifiers.oneOf("l", "r").equals("l");
                LongUnaryOperator amount = amount(d);
                yield left
                        ? (a, b, c) -> join(a, b) << amount.applyAsLong(c) >>> 32
                        : (a, b, c) -> join(a, b) >>> amount.applyAsLong(c);
            }
            case "popc" -> (a, b, c) -> Long.bitCount(t.unsigned(a));
            case "clz" -> (a, b, c) -> Long.numberOfLeadingZeros(t.unsigned(a)) - (64L - t.bits);
            case "brev" -> (a, b, c) -> Long.reverse(a) >>> -t.bits;
            case "bfind" -> {
                boolean asShift = d.modifiers.take("shiftamt");
                yield (a, b, c) -> {
                    long value = t.extend(a);
                    long top = 63L - Long.numberOfLeadingZeros(t.signed && value < 0 ? ~value : value);
                    return asShift && top >= 0 ? t.bits - 1 - top : top;
                };
            }
            case "bfe" -> (a, at, length) -> field(t, shiftRight(t, a, at & 0xff), length & 0xff);
            case "szext" -> {
                LongUnaryOperator amount = amount(d);
                yield (a, b, c) -> field(t, a, amount.applyAsLong(b));
            }
            case "bmsk" -> {
                LongUnaryOperator amount = amount(d);
                yield (a, b, c) -> ones(amount.applyAsLong(b)) << amount.applyAsLong(a);
            }
            case "fns" -> (mask, base, offset) -> nthSetBit((int) mask, (int) base, (int) offset);
            case "prmt" -> permutation(d.modifiers.oneOf("f4e", "b4e", "rc8", "ecl", "ecr", "rc16"));
            default -> IntegerArithmetic.combination(d, d.opcode, t);
        };
    }

    static long join(long low, long high) {
        return high << 32 | Type.U32.extend(low);
    }

    private static LongUnaryOperator amount(Decoder d) {
        return d.modifiers.oneOf("clamp", "wrap").equals("clamp") ? n -> Math.min(Type.U32.extend(n), 32) : n -> n & 31;
    }

    private static long ones(long count) {
        return ~shiftLeft(-1, count);
    }

    private static long shiftLeft(long value, long by) {
        return by > 63 ? 0 : value << by;
    }

    private static long shiftRight(Type t, long value, long by) {
        return t.signed ? t.extend(value) >> Math.min(by, 63) : by > 63 ? 0 : t.unsigned(value) >>> by;
    }

    /** Extends the low bits of a value. */
    private static long field(Type t, long value, long length) {
        boolean negative = t.signed && length > 0 && (value >> Math.min(length - 1, 63) & 1) != 0;
        return negative ? value | ~ones(length) : value & ones(length);
    }

    private static long lookUp(int table, long a, long b, long c) {
        long result = 0;
        for (int row = 0; row < 8; row++) {
            if ((table >> row & 1) != 0) {
                result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
            }
        }
        return result;
    }

    private static long nthSetBit(int mask, int base, int offset) {
        if (offset == 0) {
            return (mask >> base & 1) != 0 ? base : -1;
        }
        long left = Math.abs((long) offset);
        for (int at = base; at >= 0 && at < 32; at += Integer.signum(offset)) {
            left -= mask >> at & 1;
            if (left == 0) {
                return at;
            }
        }
        return -1;
    }

    private static Formula permutation(String mode) {
        // Each mode is a choice among four selectors of the general form.
        long selectors =
                switch (mode) {
                    case "f4e" -> 0x6543_5432_4321_3210L;
                    case "b4e" -> 0x0123_7012_6701_5670L;
                    case "rc8" -> 0x3333_2222_1111_0000L;
                    case "ecl" -> 0x3333_3222_3211_3210L;
                    case "ecr" -> 0x3210_2210_1110_0000L;
                    case "rc16" -> 0x3232_1010_3232_1010L;
                    default -> 0;
                };
        return (a, b, c) -> {
            long selector = selectors == 0 ? c : selectors >> (16 * (c & 3));
            long result = 0;
            for (int i = 0; i < 4; i++) {
                long nibble = selector >> (4 * i);
                byte chosen = (byte) (join(a, b) >> (8 * (nibble & 7)));
                result |= (((nibble & 8) != 0 ? chosen >> 7 : chosen) & 0xffL) << (8 * i);
            }
            return result;
        };
    }
}
