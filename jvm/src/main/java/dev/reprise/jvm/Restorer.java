package dev.reprise.jvm;

import dev.reprise.hooks.Clock;
import dev.reprise.hooks.Resume;
import dev.reprise.jvm.code.ClassRewrite;
import dev.reprise.jvm.heap.Environment;
import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.Handlers;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.LinkedLambda;
import dev.reprise.jvm.program.Fingerprints;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.stack.Place;
import dev.reprise.jvm.stack.Resumer;
import dev.reprise.jvm.stack.Slots;
import dev.reprise.jvm.threads.ClockPatch;
import dev.reprise.jvm.threads.ProgramThreads;
import dev.reprise.jvm.threads.Revival;
import dev.reprise.jvm.threads.SavedThread;
import dev.reprise.jvm.vm.Internals;
import dev.reprise.jvm.vm.Jvmti;
import dev.reprise.seam.RegionSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Loads a snapshot's classes and heap, and arranges for the JVM's call of {@code main} to rebuild the stack. */
final class Restorer {
    private record Saved(Thread thread, SavedThread.Flags flags, List<Place> places, List<Slots> slots) {}

    private final Program program;
    private final Transformer transformer;
    private final ProgramThreads threads;
    private final RegionSource source;
    private final Plan plan;
    private final Map<String, ClassRewrite> rewrites = new HashMap<>();
    private final Map<String, Integer> methodIds = new HashMap<>();

    Restorer(Program program, Transformer transformer, ProgramThreads threads, RegionSource source) {
        this.program = program;
        this.transformer = transformer;
        this.threads = threads;
        this.source = source;
        plan = Plan.read(source);
    }

    void restore(Environment environment, Handlers handlers, Jvmti jvmti, RestoreSteps steps, ThreadGroup ours) {
        jvmti.bindNative(Clock.class, "raw", "()J", "JVM_NanoTime");
        Clock.continueFrom(plan.nanoTime());
        planRewrites();
        new Fingerprints(program).verifyJars(plan.fingerprints());
        if (!program.awaitsLoader()) {
            load(environment, handlers, steps, ours);
            return;
        }
        // The launcher makes the program's loader, and then calls main, whose entry comes here.
        Resume.before(
                () -> {
                    try {
                        load(environment, handlers, steps, ours);
                    } catch (Throwable e) {
                        steps.giveUp(e);
                    }
                },
                methodId(plan.stacks().stream()
                        .map(stack -> stack.get(0))
                        .filter(place -> place.method().name().equals("main"))
                        .findFirst()
                        .orElseThrow()));
    }

    private void load(Environment environment, Handlers handlers, RestoreSteps steps, ThreadGroup ours) {
        plan.generated().forEach(generated -> generated.define(program));
        new Fingerprints(program).verifyClasses(plan.fingerprints());
        HeapReader heap = new HeapReader(program, environment, handlers, source);
        List<Class<?>> classes =
                plan.classes().stream().<Class<?>>map(program::load).toList();
        List<Class<?>> bindings =
                plan.bindings().stream().<Class<?>>map(program::load).toList();
        rewrites.keySet().forEach(program::load);
        // An initialiser that was not emptied must not run.
        Refusal.ifAny(transformer.failures());

        classes.forEach(type -> heap.installHash(type, heap.in().readInt()));
        classes.forEach(Internals.UNSAFE::ensureClassInitialized);
        classes.forEach(heap::readStatics);
        for (Class<?> binding : bindings) {
            Internals.UNSAFE.ensureClassInitialized(binding);
            heap.readStatics(binding);
        }
        List<Saved> saved =
                plan.stacks().stream().map(stack -> readThread(heap, stack)).toList();
        handlers.read(heap);
        heap.finish();

        Resumer resumer =
                new Resumer(program, plan.lambdas().stream().map(heap::lambda).toList());
        Revival revival = new Revival(threads, resumer);
        saved.forEach(thread -> revival.add(thread.thread(), frames(thread, resumer), thread.flags()));
        Resume.from(resumer);
        Runnable repairHashTables = heap.hashTableRepair();
        Thread reviver = new Thread(ours, () -> revive(revival, handlers, repairHashTables, steps), "reprise-resume");
        reviver.setDaemon(true);
        reviver.start();
        revival.awaitMainsTurn();
    }

    private static void revive(Revival revival, Handlers handlers, Runnable repairHashTables, RestoreSteps steps) {
        try {
            revival.rebuild();
            steps.awaitOthers();
            handlers.all().forEach(Handler::resuming);
            repairHashTables.run();
            revival.runOnEach(steps::onEachThread);
            steps.beforeProgram();
            revival.letRun();
        } catch (Throwable e) {
            steps.giveUp(e);
        }
    }

    private Saved readThread(HeapReader heap, List<Place> stack) {
        Thread thread = (Thread) Objects.requireNonNull(heap.read());
        SavedThread.Flags flags = SavedThread.Flags.of(heap.in().readCount());
        return new Saved(
                thread,
                flags,
                stack,
                stack.stream().map(place -> Slots.read(heap, program)).toList());
    }

    private List<Resumer.Frame> frames(Saved thread, Resumer resumer) {
        List<Resumer.Frame> frames = new ArrayList<>();
        for (Place place : thread.places()) {
            frames.add(resumer.frame(
                    place, methodId(place), entryNumber(place), thread.slots().get(frames.size())));
        }
        return frames;
    }

    private void planRewrites() {
        for (String name : plan.classes()) {
            rewriteOf(name).skipInitialiser();
        }
        for (int index = 0; index < plan.lambdas().size(); index++) {
            LinkedLambda lambda = plan.lambdas().get(index);
            rewriteOf(lambda.host()).linkLambda(lambda.key(), index);
        }
        Set<String> jdkClasses = new HashSet<>();
        plan.hollows().forEach(hollow -> rewriteOf(hollow.owner()).addHollow(hollow));
        for (Place place : plan.stacks().stream().flatMap(List::stream).toList()) {
            entryNumber(place);
            if (place.isInJdk()) {
                jdkClasses.add(place.method().owner());
            }
        }
        transformer.rewrite(rewrites, jdkClasses, new ClockPatch());
    }

    /** Adds the entry if it is new. */
    private int entryNumber(Place place) {
        return rewriteOf(place.method().owner())
                .addEntry(place.method().signature(), methodId(place), place.fingerprint(), place.entry());
    }

    private int methodId(Place place) {
        return methodIds.computeIfAbsent(place.method().key(), key -> methodIds.size());
    }

    private ClassRewrite rewriteOf(String className) {
        return rewrites.computeIfAbsent(className, name -> new ClassRewrite());
    }
}
