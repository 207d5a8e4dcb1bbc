package dev.reprise.emulator.device;

import dev.reprise.emulator.ptx.Unit;
import dev.reprise.emulator.ptx.Variable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;

/** A module in a context, with its variables in device memory. */
final class LoadedModule implements Handles.Owned {
    final Unit unit;
    final Map<String, Long> functions = new HashMap<>();
    final IdentityHashMap<Variable, Mapping> variables = new IdentityHashMap<>();
    private final Context context;

    LoadedModule(Context context, Unit unit) {
        this.context = context;
        this.unit = unit;
    }

    @Override
    public Context context() {
        return context;
    }

    long addressOf(Variable variable) {
        return Objects.requireNonNull(variables.get(variable)).start;
    }
}
