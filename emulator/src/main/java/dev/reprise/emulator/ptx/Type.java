package dev.reprise.emulator.ptx;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** PTX's fundamental types. */
public enum Type {
    PRED(1),
    B8(8),
    B16(16),
    B32(32),
    B64(64),
    U8(8),
    U16(16),
    U32(32),
    U64(64),
    S8(8),
    S16(16),
    S32(32),
    S64(64),
    F16(16),
    F16X2(32),
    BF16(16),
    BF16X2(32),
    F32(32),
    F64(64);

    private static final Map<String, Type> BY_NAME = new HashMap<>();

    static {
        for (Type type : values()) {
            BY_NAME.put(type.name().toLowerCase(Locale.ROOT), type);
        }
    }

    public final int bits;
    public final boolean signed = name().startsWith("S");
    public final boolean floating = name().contains("F");

    Type(int bits) {
        this.bits = bits;
    }

    public static @Nullable Type named(String name) {
        return BY_NAME.get(name);
    }

    public int bytes() {
        return (bits + 7) / 8;
    }

    public boolean isPair() {
        return this == F16X2 || this == BF16X2;
    }

    /** The low bits of a register, as a number of this type. */
    public long extend(long value) {
        return signed ? value << -bits >> -bits : unsigned(value);
    }

    public long unsigned(long value) {
        return value << -bits >>> -bits;
    }

    public long min() {
        return signed ? -1L << (bits - 1) : 0;
    }

    public long max() {
        return signed ? ~min() : unsigned(-1);
    }

    public int compare(long a, long b) {
        return signed ? Long.compare(a << -bits, b << -bits) : Long.compareUnsigned(a << -bits, b << -bits);
    }
}
