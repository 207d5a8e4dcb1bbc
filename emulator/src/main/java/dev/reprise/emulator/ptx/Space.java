package dev.reprise.emulator.ptx;

import org.jspecify.annotations.Nullable;

/** PTX's state spaces, and the generic addressing that spans them. */
public enum Space {
    GENERIC,
    GLOBAL,
    CONST,
    SHARED,
    LOCAL,
    PARAM;

    /** Returns null for a word that names no space. */
    public static @Nullable Space named(String name) {
        return switch (name) {
            case "global" -> GLOBAL;
            case "const" -> CONST;
            case "shared", "shared::cta" -> SHARED;
            case "local" -> LOCAL;
            case "param", "param::entry", "param::func" -> PARAM;
            default -> null;
        };
    }
}
