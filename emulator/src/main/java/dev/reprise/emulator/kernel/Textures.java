package dev.reprise.emulator.kernel;

import dev.reprise.emulator.ptx.Symbol;

/** The textures and surfaces that a launch can reach. Asking for any other is a fault. */
public interface Textures {
    Texture object(long value, boolean isSurface);

    Texture reference(Symbol.Reference symbol);
}
