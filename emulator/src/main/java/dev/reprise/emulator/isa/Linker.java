package dev.reprise.emulator.isa;

import dev.reprise.emulator.base.Sizes;
import dev.reprise.emulator.kernel.Code;
import dev.reprise.emulator.kernel.Kernel;
import dev.reprise.emulator.kernel.Span;
import dev.reprise.emulator.ptx.Routine;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decodes a kernel and the functions it can call. Each kernel has its own layout of shared memory. */
public final class Linker {
    final Symbols symbols;
    final Layout shared = new Layout();
    final Layout parameters = new Layout();
    int dynamicSharedAlignment = 1;

    private final IdentityHashMap<Routine, Code> decoded = new IdentityHashMap<>();

    private Linker(Symbols symbols) {
        this.symbols = symbols;
    }

    public static Kernel link(Routine kernel, Symbols symbols) {
        Linker linker = new Linker(symbols);
        List<Span> parameters = linker.parameters.placeAll(kernel.parameters);
        Code entry = linker.code(kernel);
        int shared = linker.shared.bytes();
        return new Kernel(entry, parameters, linker.parameters.bytes(), shared, (int)
                Sizes.align(shared, linker.dynamicSharedAlignment));
    }

    Code code(Routine routine) {
        Code code = decoded.get(routine);
        if (code == null) {
            code = new Code(routine.name);
            decoded.put(routine, code);
            new Assembler(this, routine).assemble(code);
        }
        return code;
    }

    /** What a call through a pointer might reach, by address. */
    Map<Long, Code> functions() {
        Set<String> taken = symbols.unit.namesUsedAsValues();
        Map<Long, Code> functions = new HashMap<>();
        for (Routine routine : symbols.unit.routines()) {
            if (routine.defined && !routine.kernel && taken.contains(routine.name)) {
                functions.put(symbols.addressOf(routine), code(routine));
            }
        }
        return functions;
    }
}
