package dev.reprise.emulator.ptx;

import java.util.List;

/** What a name stands for. Symbols are compared by identity. */
public interface Symbol {
    /** A register. */
    final class Register implements Symbol {}

    /** A texture or surface reference. */
    final class Reference implements Symbol {
        public final boolean isSurface;

        Reference(boolean isSurface) {
            this.isSurface = isSurface;
        }
    }

    /** The position of an instruction in its routine's body. */
    record Label(int index) implements Symbol {}

    /** The labels that a {@code brx.idx} chooses from. */
    record Targets(List<String> labels) implements Symbol {}
}
