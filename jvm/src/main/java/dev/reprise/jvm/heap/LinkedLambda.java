package dev.reprise.jvm.heap;

import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;

/** A lambda expression that captures nothing, and so must keep giving the one object that the snapshot holds. */
public record LinkedLambda(String host, String key) {
    public void write(Output out) {
        out.writeText(host);
        out.writeText(key);
    }

    public static LinkedLambda read(Input in) {
        return new LinkedLambda(in.readText(), in.readText());
    }
}
