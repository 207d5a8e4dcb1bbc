package dev.reprise.emulator.isa;

import dev.reprise.emulator.base.Sizes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** C's {@code printf} formatting, on the packed arguments of a kernel's call. */
final class Printf {
    private static final Pattern CONVERSION =
            Pattern.compile("%([-+ #0]*)(\\*|\\d*)(?:\\.(\\*|\\d*))?(hh|h|ll|l|z|j|t)?([diuoxXcspfFeEgG%])");

    private final SystemCalls.Caller caller;
    private long next;
    private int arguments;

    Printf(SystemCalls.Caller caller, long packedArguments) {
        this.caller = caller;
        this.next = packedArguments;
    }

    String format(String format) {
        return CONVERSION
                .matcher(format)
                .replaceAll(match -> Matcher.quoteReplacement(convert(
                        match.group(1),
                        match.group(2),
                        match.group(3),
                        match.group(4),
                        match.group(5).charAt(0))));
    }

    /** How many it has used. */
    int arguments() {
        return arguments;
    }

    private String convert(
            String flags, String widthText, @Nullable String precisionText, @Nullable String length, char kind) {
        int width = number(widthText);
        int precision = precisionText == null ? -1 : number(precisionText);
        String prefix = "";
        String body;
        boolean zeros = false;
        switch (Character.toLowerCase(kind)) {
            case '%' -> body = "%";
            case 'c' -> body = String.valueOf((char) (argument(4) & 0xff));
            case 'p' -> body = "0x" + Long.toHexString(argument(8));
            case 's' -> {
                long address = argument(8);
                body = address == 0 ? "(null)" : caller.string(address);
                body = precision < 0 ? body : body.substring(0, Math.min(precision, body.length()));
            }
            case 'f', 'e', 'g' -> {
                long bits = argument(8);
                double value = Math.abs(Double.longBitsToDouble(bits));
                prefix = sign(bits < 0, flags);
                zeros = Double.isFinite(value);
                body = zeros
                        ? real(new BigDecimal(value), Character.toLowerCase(kind), precision < 0 ? 6 : precision)
                        : Double.isNaN(value) ? "nan" : "inf";
            }
            default -> {
                boolean signed = kind == 'd' || kind == 'i';
                int bits = length == null ? 32 : length.equals("h") ? 16 : length.equals("hh") ? 8 : 64;
                long raw = argument(bits == 64 ? 8 : 4) << -bits;
                long value = signed ? Math.abs(raw >> -bits) : raw >>> -bits;
                int radix = kind == 'o' ? 8 : kind == 'x' || kind == 'X' ? 16 : 10;
                prefix = signed
                        ? sign(raw < 0, flags)
                        : !flags.contains("#") || value == 0 ? "" : radix == 16 ? "0x" : "0";
                body = Long.toUnsignedString(value, radix);
                body = "0".repeat(Math.max(0, precision - body.length())) + body;
                zeros = precision < 0;
            }
        }
        int padding = Math.max(0, Math.abs(width) - prefix.length() - body.length());
        String text = flags.contains("-") || width < 0
                ? prefix + body + " ".repeat(padding)
                : zeros && flags.contains("0")
                        ? prefix + "0".repeat(padding) + body
                        : " ".repeat(padding) + prefix + body;
        return Character.isUpperCase(kind) ? text.toUpperCase(Locale.ROOT) : text;
    }

    /** Rounds the exact value as C does; Java's own formatting of a double starts from its shortest digits. */
    private static String real(BigDecimal value, char kind, int precision) {
        if (kind == 'f') {
            return value.setScale(precision, RoundingMode.HALF_EVEN).toPlainString();
        }
        int digits = kind == 'e' ? precision + 1 : Math.max(1, precision);
        BigDecimal rounded = value.round(new MathContext(digits, RoundingMode.HALF_EVEN));
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (kind == 'g' && exponent >= -4 && exponent < digits) {
            return rounded.stripTrailingZeros().toPlainString();
        }
        BigDecimal mantissa = rounded.movePointLeft(exponent).stripTrailingZeros();
        return (kind == 'e' ? mantissa.setScale(precision, RoundingMode.UNNECESSARY) : mantissa).toPlainString()
                + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    private static String sign(boolean negative, String flags) {
        return negative ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
    }

    private int number(String text) {
        return text.equals("*") ? (int) argument(4) : text.isEmpty() ? 0 : Integer.parseInt(text);
    }

    private long argument(int bytes) {
        next = Sizes.align(next, bytes) + bytes;
        arguments++;
        return caller.load(next - bytes, bytes);
    }
}
