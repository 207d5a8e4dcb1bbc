package dev.reprise.agent;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.courier.Copies;
import dev.reprise.agent.crac.Crac;
import dev.reprise.agent.job.Launch;
import dev.reprise.agent.job.Options;
import dev.reprise.agent.job.Relaunch;
import dev.reprise.agent.os.Jna;
import dev.reprise.agent.os.Task;
import dev.reprise.files.FileState;
import dev.reprise.files.undo.Journal;
import dev.reprise.files.undo.RecentFiles;
import dev.reprise.gpu.Gpu;
import dev.reprise.jvm.Engine;
import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.program.Bindings;
import dev.reprise.jvm.program.Program;
import dev.reprise.seam.RepriseException;
import dev.reprise.storage.Store;
import java.io.File;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Connects the parts, on the main thread, before the program starts. */
public final class Agent {
    private static final int FAILURE = 1;
    private static final int USAGE_ERROR = 2;

    private final Instrumentation instrumentation;
    private final Engine.Early early;
    private final ThreadGroup threads =
            new ThreadGroup(Thread.currentThread().getThreadGroup().getParent(), "reprise");
    private final Task<?> jna;
    private final Gpu gpu;
    private final Requests requests = new Requests();
    private final RecentFiles recent = new RecentFiles();
    private final Crac crac;

    private Agent(Instrumentation instrumentation) throws Exception {
        this.instrumentation = instrumentation;
        early = new Engine.Early(instrumentation);
        Jna.allowNativeAccess();
        jna = Task.start(threads, "jna", new Jna());
        BootHooks.define();
        gpu = new Gpu();
        crac = new Crac(instrumentation, () -> requests.add(outcome -> {}));
    }

    public static void start(File jar, String options, Instrumentation instrumentation) {
        try {
            Relaunch relaunch = Relaunch.ofThisJvm(jar);
            if (relaunch == null) {
                new Agent(instrumentation).startJob(jar, Options.defaults().with(options));
            } else {
                new Agent(instrumentation).restoreJob(jar, relaunch);
            }
        } catch (Throwable e) {
            exit(e);
        }
    }

    /** Ends the JVM before the program has run. An exception out of an agent would end it with a crash report. */
    static void exit(Throwable failure) {
        if (failure instanceof RepriseException) {
            LOG.error("{}", failure.getMessage());
        } else {
            LOG.error("Reprise could not start. Please report this.", failure);
        }
        Runtime.getRuntime().halt(failure instanceof Options.Invalid ? USAGE_ERROR : FAILURE);
    }

    private void startJob(File jar, Options options) {
        options.levels().check(jar, options.dir());
        Signals.handle(requests);
        Store store = Store.create(options.dir(), options.keep());
        Launch launch = Launch.ofThisJvm(jar);
        Copies copies = new Copies(jar, launch, options, store, recent);
        Scheduler scheduler = scheduler(installEngine(store, store.undoDirectory()), store, launch, options, copies);
        copies.start(threads, null);
        scheduler.start(threads, false);
    }

    private void restoreJob(File jar, Relaunch relaunch) {
        requests.exitOnTermUntilStarted();
        Restore restore = new Restore(relaunch, jna, gpu, threads);
        Signals.handle(requests);
        Engine engine = installEngine(restore.store(), restore.undoDirectory());
        Copies copies = new Copies(jar, restore.launch(), restore.options(), restore.store(), recent);
        restore.tell(recent);
        Scheduler scheduler = scheduler(engine, restore.store(), restore.launch(), restore.options(), copies);
        restore.load(engine, () -> {
            copies.committed(restore.path());
            copies.start(threads, relaunch.courier());
            scheduler.start(threads, true);
        });
    }

    private Scheduler scheduler(Engine engine, Store store, Launch launch, Options options, Copies copies) {
        Checkpointer checkpointer = new Checkpointer(engine, gpu, crac, store, copies, launch, options);
        Warming warming = new Warming(engine, gpu, store, launch, checkpointer);
        return new Scheduler(requests, checkpointer, warming, crac, options, ControlServer.start(threads, requests));
    }

    private Engine installEngine(Store store, Path undoneFrom) {
        Bindings bindings = new Bindings() {
            @Override
            public boolean includesClass(String className) {
                return Gpu.isBinding(className);
            }

            @Override
            public boolean includesPackageOf(String className) {
                return className.startsWith("jcuda.");
            }

            @Override
            public boolean includesNativeLibrary(String path) {
                return Gpu.isBindingLibrary(path);
            }
        };
        Engine engine = new Engine(
                instrumentation, early, bindings, threads, program -> handlers(program, store, undoneFrom), jna::join);
        gpu.install(instrumentation);
        return engine;
    }

    /** CUDA comes first, as it may still fail; then files, so that they are open again when the others resume. */
    private List<Handler> handlers(Program program, Store store, Path undoneFrom) {
        Journal journal = new Journal(store.undoDirectory(), store::lastNumber, recent, text -> LOG.warn("{}", text));
        store.beforeEachCommit(journal::makeDurable);
        List<Handler> handlers = new ArrayList<>();
        handlers.add(new CudaObjects(gpu));
        handlers.add(new CudaBuffers(gpu));
        handlers.add(new FileState(program, journal, undoneFrom, text -> LOG.info("{}", text)));
        handlers.addAll(crac.install());
        return handlers;
    }
}
