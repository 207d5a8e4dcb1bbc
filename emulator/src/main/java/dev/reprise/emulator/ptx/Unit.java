package dev.reprise.emulator.ptx;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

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

    /** Among these is every function whose address is taken. */
    public Set<String> namesUsedAsValues() {
        Set<String> names = new HashSet<>();
        for (Variable variable : variables) {
            addNames(variable.initialiser(), names);
        }
        for (Routine routine : routines) {
            for (Instruction instruction : routine.body) {
                if (!instruction.name().startsWith("call")) {
                    addNames(instruction.operands(), names);
                }
            }
        }
        return names;
    }

    private static void addNames(List<Operand> operands, Set<String> names) {
        for (Operand operand : operands) {
            Operand value = operand instanceof Operand.Masked masked ? masked.value() : operand;
            if (value instanceof Operand.Name name) {
                names.add(name.name());
            }
        }
    }
}
