package dev.reprise.emulator.ptx;

import java.util.ArrayList;
import java.util.List;

/** A kernel or a device function. The parser fills it in, as a prototype may come before the definition. */
public final class Routine implements Symbol {
    public final String name;
    public final boolean kernel;
    public final List<Instruction> body = new ArrayList<>();
    public List<Variable> results = List.of();
    public List<Variable> parameters = List.of();
    public boolean defined;

    /** The launch bound, or 0. */
    public int maxThreads;

    Routine(String name, boolean kernel) {
        this.name = name;
        this.kernel = kernel;
    }
}
