package dev.reprise.emulator.isa;

import dev.reprise.emulator.ptx.Type;
import java.util.function.DoubleUnaryOperator;

/** {@code cvt}. */
final class Conversions {
    private Conversions() {}

    static void decode(Decoder d) {
        Type to = d.type();
        Type from = d.type();
        Formula convert = to.floating
                ? toFloat(d, to, from)
                : from.floating ? floatToInteger(d, to, from) : betweenIntegers(d, to, from);
        d.compute(
                from, to.isPair() ? (a, b, c) -> convert.of(a, 0, 0) << 16 | (convert.of(b, 0, 0) & 0xffff) : convert);
    }

    private static Formula betweenIntegers(Decoder d, Type to, Type from) {
        if (!d.modifiers.take("sat")) {
            return (a, b, c) -> to.extend(from.extend(a));
        }
        return (a, b, c) -> {
            long value = from.extend(a);
            if (from.signed && value < 0) {
                return Math.max(value, to.min());
            }
            return Long.compareUnsigned(value, to.max()) > 0 ? to.max() : value;
        };
    }

    private static Formula floatToInteger(Decoder d, Type to, Type from) {
        Rounding rounding = Rounding.take(d.modifiers, "i");
        if (rounding == null) {
            throw d.invalid("it needs an integer rounding");
        }
        Format format = Format.of(from);
        boolean flush = d.modifiers.take("ftz");
        d.modifiers.take("sat"); // it always saturates
        long nan = from == Type.F64 || to.bits == 64 ? to.extend(1L << (to.bits - 1)) : 0;
        return (a, b, c) -> {
            double value = rounding.toIntegral(format.decode(a, flush));
            if (Double.isNaN(value)) {
                return nan;
            }
            if (to == Type.U64) {
                return value >= 0x1p63 ? (long) (value - 0x1p63) | Long.MIN_VALUE : Math.max(0, (long) value);
            }
            return Math.max(to.min(), Math.min(to.max(), (long) value));
        };
    }

    private static Formula toFloat(Decoder d, Type to, Type from) {
        Rounding integral = Rounding.take(d.modifiers, "i");
        Rounding rounding = Rounding.takeOrNearest(d.modifiers);
        boolean flush = d.modifiers.take("ftz");
        boolean finite = d.modifiers.take("satfinite");
        DoubleUnaryOperator clamp = FloatArithmetic.takeClamp(d.modifiers);
        Format source = Format.of(from);
        Format target = Format.of(to);
        if (from == Type.BF16 && to == Type.F32 && !flush) {
            return (a, b, c) -> a << 16;
        }
        Exact exact = new Exact(target, rounding);
        return (a, b, c) -> {
            double value = from.floating
                    ? source.decode(a, flush && from == Type.F32)
                    : exact.fromInteger(from.extend(a), from.signed);
            value = integral == null ? value : integral.toIntegral(value);
            value = clamp == null ? value : clamp.applyAsDouble(value);
            if (from == Type.F64 && Double.isNaN(value)) {
                return target.nanFrom(source, a);
            }
            long bits = target.encode(value, rounding, flush && to == Type.F32);
            return finite ? target.finite(bits) : bits;
        };
    }
}
