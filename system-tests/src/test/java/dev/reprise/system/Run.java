package dev.reprise.system;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** One process, with its output in files. */
final class Run implements AutoCloseable {
    /** Only ends a test that hangs. */
    private static final Duration GIVE_UP = Duration.ofSeconds(Long.getLong("giveUpSeconds", 120));

    private final Process process;
    private final Path out;
    private final Path err;

    Run(List<String> command, Path directory, Path logs, Map<String, String> environment) throws IOException {
        out = Files.createTempFile(logs, "run", ".out");
        err = Files.createTempFile(logs, "run", ".err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(environment);
        process = builder.start();
    }

    long pid() {
        return process.pid();
    }

    String out() throws IOException {
        return Files.readString(out);
    }

    String err() throws IOException {
        return Files.readString(err);
    }

    Run await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + GIVE_UP.toNanos();
        for (boolean alive = true; !condition.call(); alive = process.isAlive()) {
            if (!alive || System.nanoTime() > deadline) {
                fail("Waited in vain for " + what + ".\nstdout: " + out() + "\nstderr: " + err());
            }
            Thread.sleep(2);
        }
        return this;
    }

    Run awaitOut(String text) throws Exception {
        return await(text, () -> ("\n" + out()).contains(text));
    }

    /** For a line that {@link dev.reprise.programs.Steps} has numbered. */
    Run awaitLine(int number) throws Exception {
        return awaitOut("\n" + number + " ");
    }

    Run awaitErr(String text) throws Exception {
        return await(text, () -> err().contains(text));
    }

    Run signal(String name) throws Exception {
        assertEquals(
                0,
                new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid())
                        .start()
                        .waitFor());
        return this;
    }

    /** Sends TERM, and expects a checkpoint. */
    Run suspend() throws Exception {
        return signal("TERM").exits(143).said("committed in");
    }

    Run exits(int status) throws Exception {
        assertTrue(process.waitFor(GIVE_UP.toSeconds(), TimeUnit.SECONDS), "did not exit: " + err());
        assertEquals(status, process.exitValue(), "stdout: " + out() + "\nstderr: " + err());
        return this;
    }

    Run said(String... texts) throws IOException {
        for (String text : texts) {
            assertTrue(err().contains(text), "stderr lacks \"" + text + "\": " + err());
        }
        return this;
    }

    /** Waits for the job's one child, which copies its snapshots. */
    ProcessHandle courier() throws Exception {
        await("a courier", () -> process.children().findAny().isPresent());
        return process.children().findAny().orElseThrow();
    }

    /** Kills it, and waits for its courier to notice. */
    @Override
    public void close() {
        // Its pid may be another's by now.
        if (!process.isAlive()) {
            return;
        }
        List<Path> children = process.children()
                .map(child -> Path.of("/proc/" + child.pid() + "/fd/0"))
                .toList();
        process.destroyForcibly().onExit().join();
        for (long end = System.nanoTime() + GIVE_UP.toNanos();
                children.stream().anyMatch(Files::exists);
                LockSupport.parkNanos(1_000_000)) {
            assertTrue(System.nanoTime() < end, "a child outlives the job: " + children);
        }
    }
}
