package dev.reprise.emulator.ptx;

import java.util.List;

/**
 * A parsed module.
 *
 * @param target the architecture, 75 for {@code sm_75}
 * @param variables those in the global and constant spaces
 */
public record Unit(int target, Scope scope, List<Routine> routines, List<Variable> variables) {
    public int constantBytes() {
        long bytes = 0;
        for (Variable variable : variables) {
            bytes += variable.space() == Space.CONST ? variable.bytes() : 0;
        }
        return (int) bytes;
    }
}
