package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;

import dev.reprise.programs.DeviceWork;
import dev.reprise.programs.Steps;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import jcuda.Pointer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/** Programs that the JVM does not enter by a static main method of the class path, or whose code has no file. */
class LaunchTest extends JobTest {
    @Test
    void aLauncherRunsAgainAndTheProgramInItsLoaderCarriesOn() throws Exception {
        compile("inside", "App", """
                public class App {
                    static int calls;
                    public static void main(String[] args) {
                        dev.reprise.programs.Steps.print(++calls);
                        dev.reprise.programs.Steps.print(App.class.getClassLoader() == Thread.currentThread().getContextClassLoader());
                        System.out.println(calls + " " + App.class.getClassLoader().getName());
                    }
                }
                """);
        throughLauncher("App", "", "inside", Job.locationOf(Steps.class)).assertSurvives(1, 2);
    }

    @Test
    void jcudaMayBeInTheLaunchersLoader() throws Exception {
        throughLauncher(DeviceWork.class.getName(), "", Job.locationOf(Pointer.class), Job.locationOf(Steps.class))
                .onEmulator()
                .assertSurvives(1, 3);
    }

    @Test
    void jcudaMayBeAboveTheLaunchersLoader() throws Exception {
        String above = "Class-Path: " + Job.locationOf(Pointer.class).toUri() + "\n";
        throughLauncher(DeviceWork.class.getName(), above, Job.locationOf(Steps.class))
                .onEmulator()
                .assertSurvives(1, 3);
    }

    @Test
    void jcudaMayBeOnTheModulePath() throws Exception {
        job.launchedBy("-cp", Job.locationOf(Steps.class).toString(), DeviceWork.class.getName(), "1")
                .withFlags("--module-path=" + Job.locationOf(Pointer.class), "--add-modules=jcuda")
                .onEmulator()
                .assertSurvives(1, 3);
    }

    @Test
    void aClassDefinedAtRunTimeIsKeptInTheSnapshot() throws Exception {
        compile("elsewhere", "Made", """
                public class Made implements Runnable {
                    static int runs = 40;
                    public void run() { dev.reprise.programs.Steps.print(++runs); }
                }
                """);
        compile("classes", "Main", """
                public class Main {
                    public static void main(String[] args) throws Exception {
                        byte[] code = java.nio.file.Files.readAllBytes(java.nio.file.Path.of("elsewhere/Made.class"));
                        Class<?> made = java.lang.invoke.MethodHandles.lookup().defineClass(code);
                        Runnable task = (Runnable) made.getConstructor().newInstance();
                        for (int i = 0; i < 3; i++) task.run();
                    }
                }
                """);

        launch("Main").assertSurvives(1, 2);
    }

    @Test
    @EnabledForJreRange(minVersion = 25)
    void anInstanceMainMethodIsResumedOnItsOwnObject() throws Exception {
        compile("classes", "Main", """
                int count = dev.reprise.programs.Steps.print("made once");
                void main() {
                    for (int i = 0; i < 2; i++) count += dev.reprise.programs.Steps.print(count);
                    System.out.println(count);
                }
                """);

        launch("Main").assertSurvives(2, 3);
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void aVirtualThreadIsRefusedByName() throws Exception {
        compile("classes", "Main", """
                public class Main {
                    public static void main(String[] args) {
                        Thread.ofVirtual().name("fibre").start(() -> java.util.concurrent.locks.LockSupport.park());
                        dev.reprise.programs.Steps.print("started");
                    }
                }
                """);

        job.checkpoint(launch("Main").start(1).awaitLine(1)).exits(1).said("a virtual thread", "fibre");
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void anExecutorWithAThreadForEachTaskComesBack() throws Exception {
        compile("classes", "Main", """
                public class Main {
                    public static void main(String[] args) throws Exception {
                        try (var pool = java.util.concurrent.Executors.newThreadPerTaskExecutor(Thread.ofPlatform().name("t", 0).factory())) {
                            for (int i = 0; i < 2; i++) pool.submit(() -> dev.reprise.programs.Steps.print(Thread.currentThread().getName())).get();
                        }
                    }
                }
                """);

        launch("Main").assertSurvives(1);
    }

    @Test
    void aProgramRunFromItsSourceIsRefused() throws Exception {
        Files.writeString(job.directory.resolve("Main.java"), """
                public class Main {
                    public static void main(String[] args) throws Exception {
                        System.out.println("ready");
                        Thread.sleep(600_000);
                    }
                }
                """);
        Run run = job.launchedBy("Main.java")
                .start("dir=ckpt,patience=1s", NOWHERE)
                .awaitOut("ready");

        job.checkpoint(run).exits(1).said("another class loader", "Main.main");
    }

    /** The program gets the argument 1. */
    private Job throughLauncher(String main, String manifestLines, Object... path) throws Exception {
        compile("outside", "Boot", """
                import java.net.*;
                public class Boot {
                    public static void main(String[] args) throws Exception {
                        URL[] path = new URL[args.length - 1];
                        for (int i = 1; i < args.length; i++) path[i - 1] = new java.io.File(args[i]).toURI().toURL();
                        ClassLoader loader = new URLClassLoader("launched", path, Boot.class.getClassLoader());
                        Thread.currentThread().setContextClassLoader(loader);
                        loader.loadClass(args[0]).getMethod("main", String[].class).invoke(null, (Object) new String[] {"1"});
                    }
                }
                """);
        Path manifest = Files.writeString(
                job.directory.resolve("manifest"), "Main-Class: Boot\nStart-Class: " + main + "\n" + manifestLines);
        Path classes = job.directory.resolve("outside");
        Tools.run("jar", "-c", "-f", job.directory.resolve("app.jar"), "-m", manifest, "-C", classes, ".");
        return job.launchedBy(Stream.concat(
                        Stream.of("-jar", "app.jar", main), Stream.of(path).map(String::valueOf))
                .toArray(String[]::new));
    }

    private Job launch(String main) throws Exception {
        return job.launchedBy("-cp", "classes" + File.pathSeparator + Job.locationOf(Steps.class), main);
    }

    private void compile(String directory, String name, String source) throws Exception {
        Path file = Files.writeString(job.directory.resolve(name + ".java"), source);
        Tools.run("javac", "-cp", Job.locationOf(Steps.class), "-d", job.directory.resolve(directory), file);
    }
}
