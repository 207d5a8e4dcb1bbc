package dev.reprise.emulator.isa;

import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.kernel.Windows;
import dev.reprise.emulator.ptx.Operand;
import dev.reprise.emulator.ptx.Routine;
import dev.reprise.emulator.ptx.Space;
import dev.reprise.emulator.ptx.Symbol;
import dev.reprise.emulator.ptx.Type;
import dev.reprise.emulator.ptx.Unit;
import dev.reprise.emulator.ptx.Variable;
import java.util.function.ToLongFunction;

/** The addresses of a loaded module's variables and functions. */
public final class Symbols {
    final Unit unit;
    private final ToLongFunction<Variable> addresses;

    public Symbols(Unit unit, ToLongFunction<Variable> addresses) {
        this.unit = unit;
        this.addresses = addresses;
    }

    /** What a global or constant variable holds when its module is loaded. */
    public byte[] initialValue(Variable variable) {
        byte[] value = new byte[Math.toIntExact(variable.bytes())];
        int bytes = variable.type().bytes();
        long at = Raw.BYTES;
        for (Operand element : variable.initialiser()) {
            Raw.put(value, at, bytes, evaluate(element, variable.type()));
            at += bytes;
        }
        return value;
    }

    long addressOf(Symbol symbol) {
        return symbol instanceof Variable variable
                ? addresses.applyAsLong(variable)
                : Windows.FUNCTIONS + 16L * unit.routines().indexOf((Routine) symbol);
    }

    private long evaluate(Operand element, Type type) {
        if (element instanceof Operand.Literal literal) {
            return literal.as(type);
        }
        if (element instanceof Operand.Masked masked) {
            return (evaluate(masked.value(), Type.U64) & masked.mask()) >>> Long.numberOfTrailingZeros(masked.mask());
        }
        if (element instanceof Operand.Name name) {
            Symbol symbol = unit.scope().find(name.name());
            if (symbol != null && !(symbol instanceof Variable variable && variable.space() == Space.SHARED)) {
                return addressOf(symbol) + name.offset();
            }
        }
        throw Result.INVALID_PTX.because("an initialiser cannot hold " + element);
    }
}
