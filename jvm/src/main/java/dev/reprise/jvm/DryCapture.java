package dev.reprise.jvm;

import dev.reprise.jvm.heap.Environment;
import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.Handlers;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.program.Fingerprints;
import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.stack.SavedStack;
import dev.reprise.seam.RegionSink;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Captures made-up objects into nothing while the program runs. That loads and links the code of a capture, which would
 * otherwise take most of a first pause.
 */
final class DryCapture {
    private final Program program;
    private final Environment environment;
    private final Handlers handlers;
    private final List<Handler> readOnly;

    /** @param readOnly those that change nothing in a rehearsal, and write only roots */
    DryCapture(Program program, Environment environment, Handlers handlers, List<Handler> readOnly) {
        this.program = program;
        this.environment = environment;
        this.handlers = handlers;
        this.readOnly = readOnly;
    }

    void run(SavedStack stack, Fingerprints fingerprints) {
        RegionSink nowhere = regions -> {};
        try (HeapWriter heap = new HeapWriter(program, environment, handlers, nowhere)) {
            heap.rehearse();
            for (Handler handler : readOnly) {
                handler.write(heap);
            }
            for (Class<?> binding : program.initialised(Origin.BINDING)) {
                heap.writeStatics(binding);
            }
            heap.write(samples());
            List<String> unused = heap.finish();
            unused = LaunchFlags.toAdd(List.of(), 0);
            Stop.plan(program, fingerprints, List.of(), List.of(), List.of(stack), heap, 0)
                    .write(nowhere);
        }
    }

    /** Of kinds that nearly every program has. */
    private static Object[] samples() {
        ThreadLocal<String> local = new InheritableThreadLocal<>();
        local.set("");
        Thread heir = new Thread("reprise-sample");
        local.remove();
        return new Object[] {
            heir,
            local,
            new Random(),
            new HashMap<>(Map.of("", 1L)),
            new ConcurrentHashMap<>(Map.of(1, String.class)),
            new ArrayList<>(List.of(new long[1], new byte[1], Locale.ROOT)),
            new WeakReference<>("", new ReferenceQueue<>())
        };
    }
}
