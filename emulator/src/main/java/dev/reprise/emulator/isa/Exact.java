package dev.reprise.emulator.isa;

import java.math.BigDecimal;

/**
 * Arithmetic that is rounded only once, in any direction.
 *
 * <p>For a narrower format the result is a {@code double} that rounds to that format as the exact result would. For
 * {@code f64} it is the rounded result itself; directed roundings, which are rare, compare in {@code BigDecimal}.
 */
final class Exact {
    private final boolean narrow;
    private final Rounding rounding;

    Exact(Format format, Rounding rounding) {
        this.narrow = format != Format.DOUBLE;
        this.rounding = rounding;
    }

    double add(double a, double b) {
        return fma(a, 1, b);
    }

    double multiply(double a, double b) {
        double result = a * b;
        return !corrects(a, b, 0) ? result : correct(result, big(a).multiply(big(b)));
    }

    double fma(double a, double b, double c) {
        double result = Math.fma(a, b, c);
        if (result == 0 && rounding == Rounding.DOWN) {
            result = -Math.fma(-a, b, -c); // what cancels exactly is -0
        }
        if (narrow && Double.isFinite(result)) {
            // The product of narrow values is exact, and Knuth's two-sum gives the error of the sum.
            double product = a * b;
            double part = result - product;
            return toOdd(result, (product - (result - part)) + (c - part));
        }
        return !corrects(a, b, c)
                ? result
                : correct(result, big(a).multiply(big(b)).add(big(c)));
    }

    /** A quotient or a root of narrow values is never near enough to a boundary for a double to hide its side. */
    double divide(double a, double b) {
        double result = a / b;
        if (!corrects(a, b, 0) || b == 0) {
            return result;
        }
        int error = Double.isInfinite(result)
                ? overflow(result)
                : big(a).compareTo(big(result).multiply(big(b))) * (b < 0 ? -1 : 1);
        return rounding.adjust(result, error);
    }

    double sqrt(double a) {
        double result = Math.sqrt(a);
        return !corrects(result, 0, 0)
                ? result
                : rounding.adjust(result, big(a).compareTo(big(result).pow(2)));
    }

    double fromInteger(long value, boolean signed) {
        if (value >> 53 == 0 || (signed && value >> 53 == -1)) {
            return (double) value;
        }
        BigDecimal exact = new BigDecimal(signed ? Long.toString(value) : Long.toUnsignedString(value));
        double nearest = signed || value > 0 ? (double) value : 2 * (double) (value >>> 1 | (value & 1));
        return narrow ? toOdd(nearest, exact.compareTo(big(nearest))) : correct(nearest, exact);
    }

    private boolean corrects(double a, double b, double c) {
        return !narrow
                && rounding != Rounding.NEAREST
                && Double.isFinite(a)
                && Double.isFinite(b)
                && Double.isFinite(c);
    }

    private double correct(double nearest, BigDecimal exact) {
        return rounding.adjust(nearest, Double.isInfinite(nearest) ? overflow(nearest) : exact.compareTo(big(nearest)));
    }

    private static int overflow(double infinity) {
        return infinity > 0 ? -1 : 1;
    }

    /** Rounding to odd keeps in the last bit that the result is inexact, so a second rounding does no harm. */
    private static double toOdd(double nearest, double error) {
        if (error == 0 || (Double.doubleToRawLongBits(nearest) & 1) != 0) {
            return nearest;
        }
        return error > 0 ? Math.nextUp(nearest) : Math.nextDown(nearest);
    }

    private static BigDecimal big(double value) {
        return new BigDecimal(value);
    }
}
