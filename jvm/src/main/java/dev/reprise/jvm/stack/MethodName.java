package dev.reprise.jvm.stack;

import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import dev.reprise.jvm.vm.LiveFrame;

/** A method, as a snapshot names it. */
public record MethodName(String owner, String name, String descriptor) {
    static MethodName of(LiveFrame frame) {
        return new MethodName(
                frame.owner().getName(),
                frame.where().getMethodName(),
                frame.where().getDescriptor());
    }

    public boolean isConstructor() {
        return name.equals("<init>");
    }

    /** Tells it from the other methods of its class. */
    public String signature() {
        return name + descriptor;
    }

    /** Tells it from all others. */
    public String key() {
        return owner + "." + signature();
    }

    void write(Output out) {
        out.writeText(owner);
        out.writeText(name);
        out.writeText(descriptor);
    }

    static MethodName read(Input in) {
        return new MethodName(in.readText(), in.readText(), in.readText());
    }
}
