package dev.reprise.jvm;

import dev.reprise.jvm.heap.Environment;
import dev.reprise.jvm.heap.Handlers;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.program.Fingerprints;
import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.stack.SavedStack;
import dev.reprise.jvm.stack.Slots;
import dev.reprise.jvm.stack.Stopper;
import dev.reprise.seam.RegionSink;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The program, standing still at a place that a restore can put it back to. */
public final class Stop {
    private final Program program;
    private final Environment environment;
    private final Fingerprints fingerprints;
    private final Handlers handlers;
    private final Stopper stopper;
    private final SavedStack stack;
    private final long since;

    Stop(
            Program program,
            Environment environment,
            Fingerprints fingerprints,
            Handlers handlers,
            Stopper stopper,
            SavedStack stack,
            long since) {
        this.program = program;
        this.environment = environment;
        this.fingerprints = fingerprints;
        this.handlers = handlers;
        this.stopper = stopper;
        this.stack = stack;
        this.since = since;
    }

    /** When the thread stopped, by {@link System#nanoTime}. */
    public long since() {
        return since;
    }

    public void runOnProgramThread(Runnable task) throws InterruptedException {
        stopper.call(() -> {
            task.run();
            return true;
        });
    }

    /** The flags that the restored JVM needs after the job's own. */
    public List<String> launchFlags(List<String> ownFlags) {
        return LaunchFlags.toAdd(ownFlags, stack.bytesToRebuild());
    }

    /** {@link Restorer} reads this in the same order. */
    public void capture(RegionSink sink) {
        environment.update();
        List<Class<?>> classes = program.initialised(Origin.PROGRAM);
        List<Class<?>> bindings = program.initialised(Origin.BINDING);
        try (HeapWriter heap = new HeapWriter(program, environment, handlers, sink)) {
            classes.forEach(type -> heap.out().writeInt(System.identityHashCode(type)));
            classes.forEach(heap::writeStatics);
            bindings.forEach(heap::writeStatics);
            for (Slots slots : stack.slots()) {
                slots.write(heap);
            }
            handlers.write(heap);
            Refusal.ifAny(heap.finish());
            new Plan(
                            fingerprints.take(),
                            classes.stream().map(Class::getName).toList(),
                            bindings.stream().map(Class::getName).toList(),
                            stack.places(),
                            heap.linkedLambdas(),
                            stopper.wasInterrupted())
                    .write(sink);
        }
    }

    /** Must be called once, last. The path is null if nothing was committed. */
    public void end(@Nullable Path snapshot) {
        handlers.all().forEach(handler -> handler.checkpointEnded(snapshot));
    }

    /** Lets the program carry on. */
    public void resume() {
        stopper.release();
    }
}
