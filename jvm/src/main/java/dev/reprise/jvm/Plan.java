package dev.reprise.jvm;

import dev.reprise.jvm.code.Hollow;
import dev.reprise.jvm.heap.LinkedLambda;
import dev.reprise.jvm.program.Fingerprints.Print;
import dev.reprise.jvm.program.GeneratedClass;
import dev.reprise.jvm.stack.Place;
import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import dev.reprise.seam.RegionSink;
import dev.reprise.seam.RegionSource;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * What a restore must know before it loads any of the program's classes.
 *
 * @param classes those of the program that were initialised
 * @param bindings those of bindings that were
 * @param stacks each thread's, outermost frame first
 * @param nanoTime the clock when the program stopped
 */
record Plan(
        List<Print> fingerprints,
        List<GeneratedClass> generated,
        List<String> classes,
        List<String> bindings,
        List<List<Place>> stacks,
        List<Hollow> hollows,
        List<LinkedLambda> lambdas,
        long nanoTime) {
    private static final String STREAM = "jvm/plan";
    private static final int VERSION = 1;

    void write(RegionSink sink) {
        Output out = new Output(sink, STREAM);
        out.writeCount(VERSION);
        out.writeCount(Runtime.version().feature());
        writeList(out, fingerprints, Print::write);
        writeList(out, generated, GeneratedClass::write);
        writeList(out, classes, (name, to) -> to.writeText(name));
        writeList(out, bindings, (name, to) -> to.writeText(name));
        writeList(out, stacks, (stack, to) -> writeList(to, stack, Place::write));
        writeList(out, hollows, Hollow::write);
        writeList(out, lambdas, LinkedLambda::write);
        out.writeLong(nanoTime);
        out.finish();
    }

    static Plan read(RegionSource source) {
        Input in = new Input(source, STREAM);
        if (in.readCount() != VERSION) {
            throw new RepriseException("A later release of Reprise wrote this snapshot. Restore it with that one.");
        }
        int jdk = in.readCount();
        if (jdk != Runtime.version().feature()) {
            throw new RepriseException("The snapshot was taken on JDK " + jdk + ", and this is JDK "
                    + Runtime.version().feature() + ". It holds the JDK's own objects, so restore it on JDK " + jdk
                    + ".");
        }
        return new Plan(
                readList(in, Print::read),
                readList(in, GeneratedClass::read),
                readList(in, Input::readText),
                readList(in, Input::readText),
                readList(in, from -> readList(from, Place::read)),
                readList(in, Hollow::read),
                readList(in, LinkedLambda::read),
                in.readLong());
    }

    private static <T> void writeList(Output out, List<T> items, BiConsumer<T, Output> writer) {
        out.writeCount(items.size());
        for (T item : items) {
            writer.accept(item, out);
        }
    }

    private static <T> List<T> readList(Input in, Function<Input, T> reader) {
        List<T> items = new ArrayList<>();
        for (int left = in.readCount(); left > 0; left--) {
            items.add(reader.apply(in));
        }
        return items;
    }
}
