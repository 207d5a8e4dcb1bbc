package dev.reprise.emulator.kernel;

import java.util.List;

/** A decoded routine. It exists before it is filled in, so that routines can call each other. */
public final class Code {
    public final String name;
    public Step[] steps = {};

    /** What a frame's registers start as: constants have slots of their own. */
    public long[] registers = {};

    /** Of local memory, which also holds parameters and results. */
    public int frameBytes;

    public List<Span> parameters = List.of();
    public List<Span> results = List.of();

    public Code(String name) {
        this.name = name;
    }
}
