package dev.reprise.jvm.program;

import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import dev.reprise.jvm.vm.Internals;

/** A class that the program has defined at run time, as frameworks do for subclasses. The snapshot keeps its code. */
public final class GeneratedClass {
    private final String name;
    private final byte[] bytes;

    GeneratedClass(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
    }

    public void write(Output out) {
        out.writeText(name);
        out.writeCount(bytes.length);
        out.writeRaw(bytes, Internals.ARRAY_BASE, bytes.length);
    }

    public static GeneratedClass read(Input in) {
        String name = in.readText();
        byte[] bytes = new byte[in.readCount()];
        in.readRaw(bytes, Internals.ARRAY_BASE, bytes.length);
        return new GeneratedClass(name, bytes);
    }

    /** Classes are defined in the order of {@link Program#generated}, so that each finds its superclass. */
    public void define(Program program) {
        if (!program.hasFile(name)) {
            Class<?> main = program.launchedClass();
            Internals.UNSAFE.defineClass(name, bytes, 0, bytes.length, program.loader(), main.getProtectionDomain());
        }
    }
}
