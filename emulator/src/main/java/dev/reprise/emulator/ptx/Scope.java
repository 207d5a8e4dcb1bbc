package dev.reprise.emulator.ptx;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names declared in a module or between a pair of braces. */
public final class Scope {
    private final @Nullable Scope outer;
    private final Map<String, Symbol> symbols = new HashMap<>();

    Scope(@Nullable Scope outer) {
        this.outer = outer;
    }

    void declare(String name, Symbol symbol) {
        symbols.put(name, symbol);
    }

    public @Nullable Symbol find(String name) {
        Symbol symbol = symbols.get(name);
        return symbol != null || outer == null ? symbol : outer.find(name);
    }
}
