package dev.reprise.jvm;

import dev.reprise.hooks.SafePoint;
import dev.reprise.jvm.code.ClassRewrite;
import dev.reprise.jvm.code.RewrittenCall;
import dev.reprise.jvm.heap.Environment;
import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.Handlers;
import dev.reprise.jvm.program.Bindings;
import dev.reprise.jvm.program.Fingerprints;
import dev.reprise.jvm.program.JdkPatch;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.stack.MethodName;
import dev.reprise.jvm.stack.StackReader;
import dev.reprise.jvm.threads.Cut;
import dev.reprise.jvm.threads.ProgramThreads;
import dev.reprise.jvm.threads.ThreadsHandler;
import dev.reprise.jvm.unseen.StandardHandlers;
import dev.reprise.jvm.vm.IdentityHashes;
import dev.reprise.jvm.vm.Jvmti;
import dev.reprise.seam.RegionSource;
import dev.reprise.seam.Unfinished;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The way in to this module. It is made on the main thread, before the program starts. */
public final class Engine {
    private static final int UNSETTLED = -1;

    private final ThreadGroup ours;
    private final ProgramThreads threads;
    private final Jvmti jvmti;
    private final Program program;
    private final Transformer transformer;
    private final Handlers handlers;
    private final Environment environment;
    private final Fingerprints fingerprints;
    private final StackReader stackReader;
    private final DryCapture dryCapture;
    private boolean isCold = true;
    private int armingsSettled = UNSETTLED;

    /** What must happen while the main thread is the only one that runs Java code. */
    public static final class Early {
        private final Set<String> staleClasses = LaunchFlags.apply();

        public Early(Instrumentation instrumentation) {
            IdentityHashes.pin(instrumentation.getAllLoadedClasses());
        }
    }

    /**
     * Installs the hooks.
     *
     * @param ours the group of Reprise's own threads, directly under the JVM's root group
     * @param moreHandlers makes the handlers that other modules provide
     * @param awaitJna returns once JNA can be used, which may be getting ready on another thread meanwhile
     */
    public Engine(
            Instrumentation instrumentation,
            Early early,
            Bindings bindings,
            ThreadGroup ours,
            Function<Program, List<Handler>> moreHandlers,
            Runnable awaitJna) {
        program = new Program(instrumentation::getAllLoadedClasses, bindings);
        this.ours = ours;
        threads = new ProgramThreads(program, ours);
        Thread main = threads.main();
        List<Handler> all = new ArrayList<>(moreHandlers.apply(program));
        List<Handler> own = new ArrayList<>(StandardHandlers.of(program, main));
        own.add(new ThreadsHandler(threads));
        all.addAll(own);
        handlers = new Handlers(all);
        List<JdkPatch> patches = new ArrayList<>();
        all.forEach(handler -> patches.addAll(handler.patches()));
        transformer = new Transformer(instrumentation, program, patches);
        transformer.install(early.staleClasses);
        environment = new Environment(program, main);
        all.forEach(environment::addSinglesOf);
        fingerprints = new Fingerprints(program);
        dryCapture = new DryCapture(program, environment, handlers, own);
        awaitJna.run();
        jvmti = new Jvmti();
        stackReader = new StackReader(program, jvmti, this::rewrittenCalls);
        all.forEach(Handler::starting);
    }

    /** For soon after the start: notes the program's jars as they are now, and loads what the first pause needs. */
    public void warmUp() {
        armingsSettled = UNSETTLED;
        prepare();
        stackReader.warmUp();
        List<String> unused = obstacles();
    }

    /** Does what it can ahead of a stop, while the program runs. */
    public void prepare() {
        fingerprints.take();
        environment.update();
    }

    /** Runs as much of a capture as needs no stop, so that the next finds its code warm. */
    public void rehearse(Unfinished work) {
        try {
            if (isCold) {
                isCold = false;
                prepare();
                new Cut(threads, stackReader, work).rehearse();
                dryCapture.run(stackReader.ofEndedMain(), fingerprints);
            }
            stackReader.prepare(threads.main());
        } catch (InterruptedException | RuntimeException | LinkageError e) {
            // The program has changed something meanwhile, or has an obstacle that a checkpoint reports.
        }
    }

    /**
     * For when Reprise has done its work: makes the JIT forget what it learnt from that. This discards compiled code,
     * so it does nothing but after a warm-up, or a stop that has discarded the program's loops anyway. Returns
     * whether it did.
     */
    public boolean settle() {
        boolean isDue = armingsSettled != SafePoint.armings();
        if (isDue) {
            armingsSettled = SafePoint.armings();
            transformer.emptyProfiles();
            isCold = true;
        }
        return isDue;
    }

    /** Why a checkpoint must be refused, as far as that shows without stopping the program. */
    public List<String> obstacles() {
        List<String> obstacles = new ArrayList<>(transformer.failures());
        handlers.all().forEach(handler -> obstacles.addAll(handler.obstacles()));
        return obstacles;
    }

    /** Whether only daemon threads are left, so that the JVM is about to exit. */
    public boolean hasProgramEnded() {
        return threads.haveEnded();
    }

    /** Stops the program's threads at the first safe points that they can be resumed from, outside this work. */
    public Stop stop(Duration patience, Unfinished work) throws InterruptedException {
        Cut cut = new Cut(threads, stackReader, work);
        return new Stop(program, environment, fingerprints, handlers, cut, cut.make(patience));
    }

    /** Loads a snapshot into this JVM, so that the program resumes when its {@code main} is called. */
    public void restore(RegionSource source, RestoreSteps steps) {
        new Restorer(program, transformer, threads, source).restore(environment, handlers, jvmti, steps, ours);
    }

    private @Nullable List<RewrittenCall> rewrittenCalls(MethodName method) {
        ClassRewrite rewrite = transformer.rewriteOf(method.owner());
        return rewrite == null ? null : rewrite.callsOf(method.signature());
    }
}
