package dev.reprise.emulator.isa;

import dev.reprise.emulator.ptx.Type;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Floating-point arithmetic. The approximate instructions are computed as accurately as the format allows. */
final class FloatArithmetic {
    private interface Operation {
        double of(double a, double b, double c);
    }

    private FloatArithmetic() {}

    static void decode(Decoder d, Type type) {
        Format format = Format.of(type);
        Formula formula =
                switch (d.opcode) {
                    case "copysign" -> (a, b, c) -> (a & format.sign) | (b & ~format.sign);
                    case "testp" -> test(d, format);
                    default -> arithmetic(d, format);
                };
        d.compute(type, type.isPair() ? onPairs(formula) : formula);
    }

    /** Applies a formula to both halves of 32-bit operands. */
    static Formula onPairs(Formula formula) {
        return (a, b, c) -> (formula.of(a, b, c) & 0xffff) | formula.of(a >> 16, b >> 16, c >> 16) << 16;
    }

    /** Takes {@code .sat} or {@code .relu}, if there is one. */
    static @Nullable DoubleUnaryOperator takeClamp(Modifiers modifiers) {
        if (modifiers.take("sat")) {
            return x -> x > 0 ? Math.min(x, 1) : 0;
        }
        return modifiers.take("relu") ? x -> Math.max(x, 0) : null;
    }

    private static Formula arithmetic(Decoder d, Format format) {
        Rounding rounding = Rounding.takeOrNearest(d.modifiers);
        boolean flush = d.modifiers.take("ftz");
        DoubleUnaryOperator clamp = takeClamp(d.modifiers);
        d.modifiers.oneOf("approx", "full");
        if (format == Format.SINGLE && rounding == Rounding.NEAREST && !flush && clamp == null) {
            Formula plain = plainSingle(d.opcode);
            if (plain != null) {
                return plain;
            }
        }
        Operation operation = operation(d, new Exact(format, rounding));
        return (a, b, c) -> {
            double result = operation.of(format.decode(a, flush), format.decode(b, flush), format.decode(c, flush));
            return format.encode(clamp == null ? result : clamp.applyAsDouble(result), rounding, flush);
        };
    }

    /** A short cut for the instructions that kernels spend their time in. */
    private static @Nullable Formula plainSingle(String opcode) {
        return switch (opcode) {
            case "add" -> (a, b, c) -> bits(single(a) + single(b));
            case "sub" -> (a, b, c) -> bits(single(a) - single(b));
            case "mul" -> (a, b, c) -> bits(single(a) * single(b));
            case "div" -> (a, b, c) -> bits(single(a) / single(b));
            case "fma" -> (a, b, c) -> bits(Math.fma(single(a), single(b), single(c)));
            default -> null;
        };
    }

    private static Operation operation(Decoder d, Exact exact) {
        return switch (d.opcode) {
            case "add" -> (a, b, c) -> exact.add(a, b);
            case "sub" -> (a, b, c) -> exact.add(a, -b);
            case "mul" -> (a, b, c) -> exact.multiply(a, b);
            case "fma", "mad" -> exact::fma;
            case "div" -> (a, b, c) -> exact.divide(a, b);
            case "rcp" -> (a, b, c) -> exact.divide(1, a);
            case "sqrt" -> (a, b, c) -> exact.sqrt(a);
            case "rsqrt" -> (a, b, c) -> 1 / Math.sqrt(a);
            case "abs" -> (a, b, c) -> Math.abs(a);
            case "neg" -> (a, b, c) -> -a;
            case "min", "max" -> extreme(d);
            // StrictMath gives the same bits on every CPU, which a restored run depends on.
            case "sin" -> (a, b, c) -> StrictMath.sin(a);
            case "cos" -> (a, b, c) -> StrictMath.cos(a);
            case "tanh" -> (a, b, c) -> StrictMath.tanh(a);
            case "lg2" -> (a, b, c) -> StrictMath.log(a) / StrictMath.log(2);
            case "ex2" -> (a, b, c) -> StrictMath.pow(2, a);
            default -> throw d.lacking();
        };
    }

    private static Operation extreme(Decoder d) {
        if (d.operands() != 3) {
            throw d.lacking();
        }
        Operation extreme = d.opcode.equals("min") ? (a, b, c) -> Math.min(a, b) : (a, b, c) -> Math.max(a, b);
        return d.modifiers.take("NaN")
                ? extreme
                : (a, b, c) -> Double.isNaN(a) ? b : Double.isNaN(b) ? a : extreme.of(a, b, c);
    }

    private static Formula test(Decoder d, Format format) {
        java.util.function.LongPredicate test =
                switch (d.modifiers.oneOf("finite", "infinite", "number", "notanumber", "normal", "subnormal")) {
                    case "finite" -> a -> Double.isFinite(format.decode(a));
                    case "infinite" -> a -> Double.isInfinite(format.decode(a));
                    case "number" -> a -> !Double.isNaN(format.decode(a));
                    case "notanumber" -> a -> Double.isNaN(format.decode(a));
                    case "normal" -> a -> Double.isFinite(format.decode(a)) && !format.isSubnormal(a);
                    case "subnormal" -> format::isSubnormal;
                    default -> throw d.lacking();
                };
        return (a, b, c) -> test.test(a) ? 1 : 0;
    }

    private static float single(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    private static long bits(float value) {
        return Float.isNaN(value) ? Integer.MAX_VALUE : Float.floatToRawIntBits(value);
    }
}
