package dev.reprise.jvm;

import dev.reprise.jvm.heap.Environment;
import dev.reprise.jvm.heap.Handlers;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.program.Fingerprints;
import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.stack.SavedStack;
import dev.reprise.jvm.threads.Cut;
import dev.reprise.jvm.threads.SavedThread;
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
    private final Cut cut;
    private final List<SavedThread> threads;
    private final long nanoTime = System.nanoTime();

    Stop(
            Program program,
            Environment environment,
            Fingerprints fingerprints,
            Handlers handlers,
            Cut cut,
            List<SavedThread> threads) {
        this.program = program;
        this.environment = environment;
        this.fingerprints = fingerprints;
        this.handlers = handlers;
        this.cut = cut;
        this.threads = threads;
        program.setStopped(true);
    }

    /** When the first thread stopped, by {@link System#nanoTime}. */
    public long since() {
        return cut.since();
    }

    /** The flags that the restored JVM needs after the job's own. */
    public List<String> launchFlags(List<String> ownFlags) {
        long deepest = 0;
        for (SavedThread saved : threads) {
            deepest = Math.max(deepest, saved.stack().bytesToRebuild());
        }
        return LaunchFlags.toAdd(ownFlags, deepest);
    }

    /** The classes of JCuda that have been initialised. */
    public List<Class<?>> bindings() {
        return program.initialised(Origin.BINDING);
    }

    public void runOnEachThread(Runnable task) throws InterruptedException {
        cut.runOnEach(task);
    }

    /** {@link Restorer} reads this in the same order. */
    public void capture(RegionSink sink) {
        environment.update();
        List<Class<?>> classes = program.initialised(Origin.PROGRAM);
        List<Class<?>> bindings = bindings();
        try (HeapWriter heap = new HeapWriter(program, environment, handlers, sink)) {
            classes.forEach(type -> heap.out().writeInt(System.identityHashCode(type)));
            classes.forEach(heap::writeStatics);
            bindings.forEach(heap::writeStatics);
            for (SavedThread saved : threads) {
                heap.writeRoot(saved.thread(), "the thread \"" + saved.thread().getName() + "\"");
                heap.out().writeCount(saved.flags().bits());
                saved.stack().slots().forEach(slots -> slots.write(heap));
            }
            handlers.write(heap);
            Refusal.ifAny(heap.finish());
            List<SavedStack> stacks = threads.stream().map(SavedThread::stack).toList();
            plan(program, fingerprints, classes, bindings, stacks, heap, nanoTime)
                    .write(sink);
        }
    }

    static Plan plan(
            Program program,
            Fingerprints fingerprints,
            List<Class<?>> classes,
            List<Class<?>> bindings,
            List<SavedStack> stacks,
            HeapWriter heap,
            long nanoTime) {
        return new Plan(
                fingerprints.take(),
                program.generated(),
                classes.stream().map(Class::getName).toList(),
                bindings.stream().map(Class::getName).toList(),
                stacks.stream().map(SavedStack::places).toList(),
                stacks.stream().flatMap(stack -> stack.hollows().stream()).toList(),
                heap.linkedLambdas(),
                nanoTime);
    }

    /** Must be called once, last. The path is null if nothing was committed. */
    public void end(@Nullable Path snapshot) {
        handlers.all().forEach(handler -> handler.checkpointEnded(snapshot));
    }

    /** Lets the program carry on, and ends with nothing committed. */
    public void abandon() {
        resume();
        end(null);
    }

    /** Lets the program carry on. */
    public void resume() {
        program.setStopped(false);
        cut.release();
    }
}
