package dev.reprise.jvm;

import dev.reprise.hooks.Sleep;
import dev.reprise.jvm.code.ClassRewrite;
import dev.reprise.jvm.code.RewrittenCall;
import dev.reprise.jvm.code.Unresumable;
import dev.reprise.jvm.heap.Environment;
import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.Handlers;
import dev.reprise.jvm.program.Bindings;
import dev.reprise.jvm.program.Fingerprints;
import dev.reprise.jvm.program.JdkPatch;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.stack.MethodName;
import dev.reprise.jvm.stack.SavedStack;
import dev.reprise.jvm.stack.StackReader;
import dev.reprise.jvm.stack.Stopper;
import dev.reprise.jvm.threads.SleepPatch;
import dev.reprise.jvm.unseen.OtherThreads;
import dev.reprise.jvm.unseen.StandardHandlers;
import dev.reprise.jvm.vm.IdentityHashes;
import dev.reprise.jvm.vm.Jvmti;
import dev.reprise.seam.RegionSource;
import dev.reprise.seam.RepriseException;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The way in to this module. It is made on the main thread, before the program starts. */
public final class Engine {
    private static final int TRIES_IN_A_ROW = 32;
    private static final long REST_MILLIS = 200;

    private final Thread main = Thread.currentThread();
    private final Stopper stopper = new Stopper(main);
    private final Program program;
    private final Transformer transformer;
    private final Handlers handlers;
    private final Environment environment;
    private final Fingerprints fingerprints;
    private final OtherThreads otherThreads;
    private final StackReader stackReader;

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
        List<Handler> all = new ArrayList<>(moreHandlers.apply(program));
        all.addAll(StandardHandlers.of(program, main));
        handlers = new Handlers(all);
        List<JdkPatch> patches = new ArrayList<>(List.of(new SleepPatch()));
        all.forEach(handler -> patches.addAll(handler.patches()));
        transformer = new Transformer(instrumentation, program, patches);
        Sleep.handleWith(stopper);
        transformer.install(early.staleClasses);
        environment = new Environment(program, main);
        all.forEach(environment::addSinglesOf);
        fingerprints = new Fingerprints(program);
        otherThreads = new OtherThreads(program, main, ours);
        awaitJna.run();
        stackReader = new StackReader(program, new Jvmti(), this::rewrittenCalls);
        all.forEach(Handler::starting);
    }

    /** For soon after the start: notes the program's jars as they are now, and loads what the first pause needs. */
    public void warmUp() {
        prepare();
        stackReader.warmUp();
        List<String> unused = obstacles();
    }

    /** Does what it can ahead of a stop, while the program runs. */
    public void prepare() {
        fingerprints.take();
        environment.update();
    }

    /** Why a checkpoint must be refused, as far as that shows without stopping the program. */
    public List<String> obstacles() {
        List<String> obstacles = new ArrayList<>(transformer.failures());
        obstacles.addAll(otherThreads.obstacles());
        handlers.all().forEach(handler -> obstacles.addAll(handler.obstacles()));
        return obstacles;
    }

    /** Stops the program at the first safe point that it can be resumed from. */
    public Stop stop(Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        String lastPlace = null;
        stopper.beginCheckpoint();
        for (int tries = 1; stopper.stopAtNext(deadline); tries++) {
            long since = System.nanoTime();
            try {
                SavedStack stack = stackReader.read(stopper);
                return new Stop(program, environment, fingerprints, handlers, stopper, stack, since);
            } catch (Unresumable e) {
                lastPlace = e.getMessage();
            } catch (Throwable e) {
                stopper.release();
                throw e;
            }
            if (tries % TRIES_IN_A_ROW == 0) {
                // A program that stays in such a place for long should not crawl meanwhile.
                stopper.release();
                Thread.sleep(REST_MILLIS);
            }
        }
        throw new RepriseException(whyNoStop(patience, lastPlace));
    }

    /**
     * Loads a snapshot into this JVM, so that the program resumes when its {@code main} is called.
     *
     * @param awaitOthers runs once the stack stands again, and returns when the rest of the snapshot has been verified
     * @param giveUp gets a failure that comes after this method has returned, and must end the JVM
     * @param beforeProgram runs last, after which the snapshot is no longer read
     */
    public void restore(RegionSource source, Runnable awaitOthers, Consumer<Throwable> giveUp, Runnable beforeProgram) {
        new Restorer(program, transformer, source).restore(environment, handlers, awaitOthers, giveUp, beforeProgram);
    }

    private String whyNoStop(Duration patience, @Nullable String lastPlace) {
        StackTraceElement[] stack = main.getStackTrace();
        if (stack.length == 0) {
            return "The main thread ended before it reached a safe point.";
        }
        String within = " within " + patience.toMillis() / 1000.0 + " s. ";
        if (lastPlace != null) {
            return "The main thread reached no place that it can be resumed from" + within + "It was " + lastPlace
                    + ". Move the long-running work out of there, or allow more time with patience=.";
        }
        return "The main thread reached no safe point" + within + "It is at " + stack[0] + ". Safe points are JCuda "
                + "calls and Thread.sleep: add Thread.sleep(0) to its outer loop, or allow more time with patience=.";
    }

    private @Nullable List<RewrittenCall> rewrittenCalls(MethodName method) {
        ClassRewrite rewrite = transformer.rewriteOf(method.owner());
        return rewrite == null ? null : rewrite.callsOf(method.signature());
    }
}
