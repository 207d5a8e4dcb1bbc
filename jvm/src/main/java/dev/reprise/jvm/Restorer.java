package dev.reprise.jvm;

import dev.reprise.hooks.Resume;
import dev.reprise.jvm.code.ClassRewrite;
import dev.reprise.jvm.code.Entry;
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
import dev.reprise.jvm.vm.Internals;
import dev.reprise.seam.RegionSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Loads a snapshot's classes and heap, and arranges for the JVM's call of {@code main} to rebuild the stack. */
final class Restorer {
    private final Program program;
    private final Transformer transformer;
    private final RegionSource source;
    private final Plan plan;
    private final Map<String, ClassRewrite> rewrites = new HashMap<>();
    private final Map<String, Integer> methodIds = new HashMap<>();

    Restorer(Program program, Transformer transformer, RegionSource source) {
        this.program = program;
        this.transformer = transformer;
        this.source = source;
        plan = Plan.read(source);
    }

    void restore(
            Environment environment,
            Handlers handlers,
            Runnable awaitOthers,
            Consumer<Throwable> giveUp,
            Runnable beforeProgram) {
        planRewrites();
        new Fingerprints(program).verify(plan.fingerprints());
        HeapReader heap = new HeapReader(program, environment, handlers, source);
        List<Class<?>> classes =
                plan.classes().stream().<Class<?>>map(program::load).toList();
        List<Class<?>> bindings =
                plan.bindings().stream().<Class<?>>map(program::load).toList();
        plan.stack().forEach(place -> program.load(place.method().owner()));
        // An initialiser that was not emptied must not run.
        Refusal.ifAny(transformer.failures());

        classes.forEach(type -> heap.installHash(type, heap.in().readInt()));
        classes.forEach(Internals.UNSAFE::ensureClassInitialized);
        classes.forEach(heap::readStatics);
        for (Class<?> binding : bindings) {
            Internals.UNSAFE.ensureClassInitialized(binding);
            heap.readStatics(binding);
        }
        List<Slots> slots =
                plan.stack().stream().map(place -> Slots.read(heap, program)).toList();
        handlers.read(heap);
        heap.finish();

        Runnable repairHashTables = heap.hashTableRepair();
        List<Object> lambdas = plan.lambdas().stream().map(heap::lambda).toList();
        boolean interrupted = plan.interrupted();
        Resumer resumer = new Resumer(program, lambdas, () -> {
            try {
                awaitOthers.run();
                handlers.all().forEach(Handler::resuming);
                repairHashTables.run();
                beforeProgram.run();
            } catch (Throwable e) {
                giveUp.accept(e);
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        });
        for (int i = 0; i < slots.size(); i++) {
            Place place = plan.stack().get(i);
            resumer.add(place, methodId(place), entryNumber(place), slots.get(i));
        }
        Resume.from(resumer);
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
        for (Place place : plan.stack()) {
            entryNumber(place);
            if (place.isInJdk()) {
                jdkClasses.add(place.method().owner());
            }
        }
        transformer.rewrite(rewrites, jdkClasses);
    }

    /** Adds the entry if it is new. */
    private int entryNumber(Place place) {
        return rewriteOf(place.method().owner())
                .addEntry(
                        place.method().signature(),
                        methodId(place),
                        place.fingerprint(),
                        new Entry(place.call(), place.bypass()));
    }

    private int methodId(Place place) {
        return methodIds.computeIfAbsent(place.method().key(), key -> methodIds.size());
    }

    private ClassRewrite rewriteOf(String className) {
        return rewrites.computeIfAbsent(className, name -> new ClassRewrite());
    }
}
