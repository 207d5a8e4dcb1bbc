package dev.reprise.emulator.isa;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** IEEE 754's rounding directions. */
enum Rounding {
    NEAREST,
    ZERO,
    DOWN,
    UP;

    /** Takes {@code .rn}, {@code .rz}, {@code .rm} or {@code .rp}, each with a suffix, if there is one. */
    static @Nullable Rounding take(Modifiers modifiers, String suffix) {
        return modifiers.take("rn" + suffix)
                ? NEAREST
                : modifiers.take("rz" + suffix)
                        ? ZERO
                        : modifiers.take("rm" + suffix) ? DOWN : modifiers.take("rp" + suffix) ? UP : null;
    }

    static Rounding takeOrNearest(Modifiers modifiers) {
        return Objects.requireNonNullElse(take(modifiers, ""), NEAREST);
    }

    double toIntegral(double value) {
        return this == NEAREST ? Math.rint(value) : goesUp(value) ? Math.ceil(value) : Math.floor(value);
    }

    /** For a directed rounding: whether it moves a value of this sign toward positive infinity. */
    boolean goesUp(double value) {
        return this == UP || (this == ZERO && Math.copySign(1, value) < 0);
    }

    /**
     * Corrects a result that was rounded to nearest.
     *
     * @param error the sign of the exact result minus {@code nearest}
     */
    double adjust(double nearest, int error) {
        if (this == NEAREST || error == 0 || goesUp(nearest) != (error > 0)) {
            return nearest;
        }
        return error > 0 ? Math.nextUp(nearest) : Math.nextDown(nearest);
    }
}
