package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A snapshot resumes only the code that it was taken from. */
class ChangedProgramTest extends JobTest {
    private static final String SOURCE = """
            package app;
            public class Main {
                public static void main(String[] args) throws Exception {
                    System.out.println("1 %s");
                    while (System.getenv("HOLD_AT").equals("1")) Thread.sleep(5);
                    System.out.println(Later.text());
                }
            }
            class Later { static String text() { return "%s"; } }
            class Unrelated { String text = "%s"; }
            """;

    @Test
    void aChangedJarIsRefusedAndARebuiltOneIsNot() throws Exception {
        buildJar("first");
        job.launchedBy("-jar", "my app.jar").suspendAt(1);

        buildJar("second");
        assertEquals(
                "",
                job.restore(NOWHERE)
                        .exits(1)
                        .said("my app.jar has changed", "put that version back")
                        .out());

        Files.delete(job.directory.resolve("my app.jar"));
        job.restore(NOWHERE).exits(1).said(job.directory.resolve("my app.jar") + " is missing");

        buildJar("first");
        assertEquals("first\n", job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void inADirectoryOnlyTheClassesThatTheProgramNamesCount() throws Exception {
        compile("main", "later", "unrelated");
        job.launchedBy("-cp", "classes", "app.Main").suspendAt(1);

        compile("edited", "later", "unrelated");
        job.restore(NOWHERE).exits(1).said("class app.Main has changed");
        compile("main", "edited", "unrelated");
        job.restore(NOWHERE).exits(1).said("class app.Later has changed");
        compile("main", "later", "edited");
        assertEquals("later\n", job.restore(NOWHERE).exits(0).out());
    }

    @Test
    void aProgramOnTheModulePathIsResumedAndChecked() throws Exception {
        Path module = Files.writeString(job.directory.resolve("module-info.java"), "module app {}");
        compile("main", "later", "unrelated", module.toString());
        job.launchedBy("-p", "classes", "-m", "app/app.Main").suspendAt(1);

        assertEquals("later\n", job.restore(NOWHERE).exits(0).out());
        compile("edited", "later", "unrelated", module.toString());
        job.restore(NOWHERE).exits(1).said("class app.Main has changed");
    }

    private void buildJar(String later) throws Exception {
        compile("main", later, "unrelated");
        String jar = job.directory.resolve("my app.jar").toString();
        Tools.run(
                "jar",
                "-c",
                "-f",
                jar,
                "-e",
                "app.Main",
                "-C",
                job.directory.resolve("classes").toString(),
                ".");
    }

    private void compile(String main, String later, String unrelated, String... more) throws Exception {
        Path source = Files.writeString(job.directory.resolve("Main.java"), SOURCE.formatted(main, later, unrelated));
        List<String> arguments =
                new ArrayList<>(List.of("-d", job.directory.resolve("classes").toString(), source.toString()));
        arguments.addAll(List.of(more));
        Tools.run("javac", arguments.toArray());
    }
}
