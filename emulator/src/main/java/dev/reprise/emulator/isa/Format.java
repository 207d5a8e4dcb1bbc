package dev.reprise.emulator.isa;

import dev.reprise.emulator.ptx.Type;

/** The floating-point formats. A {@code double} holds any of their values exactly. */
enum Format {
    HALF(5, 10),
    BRAIN(8, 7),
    SINGLE(8, 23),
    DOUBLE(11, 52);

    final long sign;
    private final int fraction;
    private final int leastExponent;
    private final long infinity;

    Format(int exponent, int fraction) {
        this.fraction = fraction;
        leastExponent = 2 - (1 << (exponent - 1));
        sign = 1L << (exponent + fraction);
        infinity = sign - (1L << fraction);
    }

    static Format of(Type type) {
        return switch (type) {
            case F16, F16X2 -> HALF;
            case BF16, BF16X2 -> BRAIN;
            case F64 -> DOUBLE;
            default -> SINGLE;
        };
    }

    double decode(long bits) {
        if (this == SINGLE) {
            return Float.intBitsToFloat((int) bits);
        }
        if (this == DOUBLE) {
            return Double.longBitsToDouble(bits);
        }
        long magnitude = bits & (sign - 1);
        int biased = (int) Math.max(0, (magnitude >> fraction) - 1);
        double value = magnitude > infinity
                ? Double.NaN
                : magnitude == infinity
                        ? Double.POSITIVE_INFINITY
                        : Math.scalb(
                                (double) (magnitude - ((long) biased << fraction)), biased + leastExponent - fraction);
        return (bits & sign) == 0 ? value : -value;
    }

    double decode(long bits, boolean flush) {
        return decode(flush && isSubnormal(bits) ? bits & sign : bits);
    }

    /** In the narrower formats every NaN becomes the GPU's canonical one. */
    long encode(double value, Rounding rounding) {
        if (this == DOUBLE) {
            return Double.doubleToRawLongBits(value);
        }
        if (Double.isNaN(value)) {
            return sign - 1;
        }
        long signBit = Double.doubleToRawLongBits(value) < 0 ? sign : 0;
        if (Double.isInfinite(value)) {
            return signBit | infinity;
        }
        int exponent = Math.max(Math.getExponent(value), leastExponent);
        long units = (long) Math.abs(rounding.toIntegral(Math.scalb(value, fraction - exponent)));
        long magnitude = ((long) (exponent - leastExponent) << fraction) + units;
        boolean outward = rounding == Rounding.NEAREST || rounding.goesUp(value) == (value > 0);
        return signBit | Math.min(magnitude, outward ? infinity : infinity - 1);
    }

    /** The GPU flushes what is too small after rounding to full precision, which doubling the value mimics. */
    long encode(double value, Rounding rounding, boolean flush) {
        long bits = encode(value, rounding);
        return flush && (encode(2 * value, rounding) & ~sign) < 2L << fraction ? bits & sign : bits;
    }

    /** A quiet NaN with the sign and the leading payload of one in another format. */
    long nanFrom(Format source, long bits) {
        long payload = bits << -source.fraction >>> -fraction;
        return ((bits & source.sign) == 0 ? 0 : sign) | infinity | 1L << (fraction - 1) | payload;
    }

    long finite(long bits) {
        return (bits & (sign - 1)) == infinity ? bits - 1 : bits;
    }

    boolean isSubnormal(long bits) {
        return (bits & infinity) == 0 && (bits & (sign - 1)) != 0;
    }
}
