package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Lacking;
import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.isa.Symbols;
import dev.reprise.emulator.ptx.Parser;
import dev.reprise.emulator.ptx.Routine;
import dev.reprise.emulator.ptx.Space;
import dev.reprise.emulator.ptx.Symbol;
import dev.reprise.emulator.ptx.Variable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Loads PTX modules. */
public final class Modules {
    private final Machine machine;

    Modules(Machine machine) {
        this.machine = machine;
    }

    /** The text ends at the first zero byte, if there is one. */
    public long load(byte[] image) {
        synchronized (machine) {
            Context context = machine.contexts.current();
            LoadedModule module = new LoadedModule(context, Parser.parse(text(image)));
            try {
                placeVariables(module);
            } catch (RuntimeException e) {
                removeVariables(module);
                throw e;
            }
            return machine.handles.add(module);
        }
    }

    public void unload(long handle) {
        synchronized (machine) {
            LoadedModule module = get(handle);
            module.context().drain();
            removeVariables(module);
            for (long function : module.functions.values()) {
                machine.handles.remove(function);
            }
            machine.handles.remove(handle);
        }
    }

    public long function(long handle, String name) {
        synchronized (machine) {
            LoadedModule module = get(handle);
            if (!(module.unit.scope().find(name) instanceof Routine routine) || !routine.kernel) {
                throw Result.NOT_FOUND.because("the module has no kernel named " + name);
            }
            return module.functions.computeIfAbsent(
                    name, key -> machine.handles.add(new LoadedFunction(module, handle, routine)));
        }
    }

    public Allocations.Info global(long handle, String name) {
        synchronized (machine) {
            LoadedModule module = get(handle);
            Symbol symbol = module.unit.scope().find(name);
            Result.INVALID_VALUE.unless(!(symbol instanceof Routine), "the name is a kernel's, not a variable's");
            if (!(symbol instanceof Variable variable) || !module.variables.containsKey(variable)) {
                throw Result.NOT_FOUND.because("the module has no variable named " + name);
            }
            return Objects.requireNonNull(machine.allocations.find(module.addressOf(variable)));
        }
    }

    private LoadedModule get(long handle) {
        LoadedModule module = machine.handles.get(handle, LoadedModule.class);
        module.context().requireUsable();
        return module;
    }

    private void placeVariables(LoadedModule module) {
        List<Variable> variables = new ArrayList<>(module.unit.variables());
        variables.sort(Comparator.comparing(variable -> variable.space() != Space.CONST));
        for (Variable variable : variables) {
            long bytes = Math.max(1, variable.bytes());
            Suballocator addresses = machine.allocations.chunks.forVariable(module.context(), bytes);
            module.variables.put(
                    variable, machine.allocations.allocate(module.context(), Mapping.Kind.VARIABLE, bytes, addresses));
        }
        Symbols symbols = new Symbols(module.unit, module::addressOf);
        for (Map.Entry<Variable, Mapping> entry : module.variables.entrySet()) {
            byte[] value = symbols.initialValue(entry.getKey());
            Raw.copy(value, Raw.BYTES, null, entry.getValue().host, value.length);
        }
    }

    private void removeVariables(LoadedModule module) {
        for (Mapping mapping : module.variables.values()) {
            machine.addresses.remove(mapping);
        }
    }

    private static String text(byte[] image) {
        String text = new String(image, StandardCharsets.ISO_8859_1);
        if (text.startsWith("\177ELF") || text.startsWith("P\355U\272")) {
            throw Lacking.feature("cubins and fatbins, as it only reads PTX");
        }
        Result.INVALID_IMAGE.unless(text.contains(".version"), "the image is not PTX");
        int end = text.indexOf(0);
        return end < 0 ? text : text.substring(0, end);
    }
}
