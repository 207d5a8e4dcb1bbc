package dev.reprise.emulator.isa;

import dev.reprise.emulator.ptx.Type;

/** Integer arithmetic, with the carry flag. */
final class IntegerArithmetic {
    private IntegerArithmetic() {}

    static void decode(Decoder d, Type t) {
        boolean carryIn = d.opcode.endsWith("c");
        boolean carryOut = d.modifiers.take("cc");
        if (carryIn || carryOut) {
            withCarry(d, t, carryIn, carryOut);
        } else {
            d.compute(t, formula(d, t));
        }
    }

    private static Formula formula(Decoder d, Type t) {
        boolean saturate = t == Type.S32 && d.modifiers.take("sat");
        return switch (d.opcode) {
            case "add" -> saturate ? (a, b, c) -> saturated(t.extend(a) + t.extend(b)) : (a, b, c) -> a + b;
            case "sub" -> saturate ? (a, b, c) -> saturated(t.extend(a) - t.extend(b)) : (a, b, c) -> a - b;
            case "mul", "mul24" -> product(d, t);
            case "mad", "mad24" -> {
                if (d.opcode.equals("mad") && d.modifiers.take("lo")) {
                    yield (a, b, c) -> a * b + c;
                }
                Formula product = product(d, t);
                yield saturate
                        ? (a, b, c) -> saturated(t.extend(product.of(a, b, 0)) + t.extend(c))
                        : (a, b, c) -> product.of(a, b, 0) + c;
            }
            // PTX leaves division by zero open. The hardware gives all ones.
            case "div" ->
                (a, b, c) ->
                        t.extend(b) == 0 ? -1 : t == Type.U64 ? Long.divideUnsigned(a, b) : t.extend(a) / t.extend(b);
            case "rem" ->
                (a, b, c) -> t.extend(b) == 0
                        ? -1
                        : t == Type.U64 ? Long.remainderUnsigned(a, b) : t.extend(a) % t.extend(b);
            case "abs" -> (a, b, c) -> Math.abs(t.extend(a));
            case "neg" -> (a, b, c) -> -a;
            case "min", "max" -> {
                Formula extreme = combination(d, d.opcode, t);
                yield d.modifiers.take("relu") ? (a, b, c) -> Math.max(0, t.extend(extreme.of(a, b, c))) : extreme;
            }
            case "sad" -> (a, b, c) -> c + (t.compare(a, b) < 0 ? b - a : a - b);
            case "dp4a" -> dotProduct(t.signed ? Type.S8 : Type.U8, d.type(), 0);
            case "dp2a" ->
                dotProduct(
                        t.signed ? Type.S16 : Type.U16,
                        d.type(),
                        d.modifiers.oneOf("lo", "hi").equals("hi") ? 16 : 0);
            default -> throw d.lacking();
        };
    }

    /** The operations that atomics and reductions have in common with plain arithmetic. */
    static Formula combination(Decoder d, String operation, Type t) {
        return switch (operation) {
            case "add" -> (a, b, c) -> a + b;
            case "min" -> (a, b, c) -> t.compare(a, b) < 0 ? a : b;
            case "max" -> (a, b, c) -> t.compare(a, b) > 0 ? a : b;
            case "and" -> (a, b, c) -> a & b;
            case "or" -> (a, b, c) -> a | b;
            case "xor" -> (a, b, c) -> a ^ b;
            default -> throw d.lacking();
        };
    }

    static long saturated(long value) {
        return Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, value));
    }

    private static Formula product(Decoder d, Type t) {
        String part = d.modifiers.oneOf("lo", "hi", "wide");
        if (d.opcode.endsWith("24")) {
            int shift = part.equals("hi") ? 16 : 0;
            return t.signed
                    ? (a, b, c) -> ((a << 40 >> 40) * (b << 40 >> 40)) >> shift
                    : (a, b, c) -> ((a & 0xffffff) * (b & 0xffffff)) >> shift;
        }
        return switch (part) {
            case "lo" -> (a, b, c) -> a * b;
            case "wide" -> (a, b, c) -> t.extend(a) * t.extend(b);
            case "hi" ->
                switch (t) {
                    case S64 -> (a, b, c) -> Math.multiplyHigh(a, b);
                    case U64 -> (a, b, c) -> Math.multiplyHigh(a, b) + ((a >> 63) & b) + ((b >> 63) & a);
                    default -> (a, b, c) -> (t.extend(a) * t.extend(b)) >> t.bits;
                };
            default -> throw d.lacking();
        };
    }

    private static Formula dotProduct(Type element, Type other, int skipped) {
        Type otherElement = other.signed ? Type.S8 : Type.U8;
        return (a, b, c) -> {
            long sum = c;
            for (int i = 0; i < 32 / element.bits; i++) {
                sum += element.extend(a >> (i * element.bits)) * otherElement.extend(b >> (skipped + 8 * i));
            }
            return sum;
        };
    }

    /** As in the hardware, a subtraction adds the complement, and the flag then means "no borrow". */
    private static void withCarry(Decoder d, Type t, boolean carryIn, boolean carryOut) {
        int x = d.in(1, t);
        int y = d.in(2, t);
        boolean subtract = d.opcode.startsWith("sub");
        if (subtract) {
            y = d.derive((a, b, c) -> ~a, y, y, y);
        } else if (d.opcode.startsWith("mad")) {
            x = d.derive(product(d, t), x, y, y);
            y = d.in(3, t);
        }
        int flag = carryIn ? d.assembler.carry : d.constant(subtract ? 1 : 0);
        int sum = d.derive((a, b, c) -> a + b + c, x, y, flag);
        if (carryOut) {
            Formula carry = (a, b, s) -> ((a & b) | ((a | b) & ~s)) >>> (t.bits - 1) & 1;
            d.emit(carry.on(d.assembler.carry, x, y, sum));
        }
        Moves.copy(d, d.out(0), sum);
    }
}
