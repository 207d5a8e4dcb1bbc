package dev.reprise.bench;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program, watched from outside, through all the processes that carry it. Line 0 of the solver's output is the
 * heading and line n is step n. The output goes to files, not pipes, because CRIU reopens those by itself.
 */
final class Job implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final Duration POLL = Duration.ofNanos(100_000);
    private static final long MEMORY_POLL_NANOS = 5_000_000;

    /** {@code end} gives the exit status, or -1 for a process that the JDK did not start and so cannot reap. */
    private record Carrier(ProcessHandle process, CompletableFuture<Integer> end, AtomicLong peakMemory) {
        Carrier(ProcessHandle process, CompletableFuture<Integer> end) {
            this(process, end, new AtomicLong());
        }

        long sampleMemory() {
            return peakMemory.accumulateAndGet(end.isDone() ? 0 : Host.peakMemory(process.pid()), Math::max);
        }
    }

    private final long pollNanos;
    private final Path outFile;
    private final Path errFile;
    private final Tail out;
    private final Tail err;
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
    private volatile @Nullable Carrier carrier;

    Job(Path logs, List<String> command) throws IOException {
        this(logs, command, POLL);
    }

    /** Starts {@code command}, keeping its output in the directory {@code logs}. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure to poll recurs in the thread that asks for the result.
    Job(Path logs, List<String> command, Duration poll) throws IOException {
        pollNanos = poll.toNanos();
        outFile = Files.createTempFile(logs, "job", ".out");
        errFile = Files.createTempFile(logs, "job", ".err");
        out = new Tail(outFile);
        err = new Tail(errFile);
        launch(command);
        watcher.scheduleWithFixedDelay(out::poll, 0, pollNanos, TimeUnit.NANOSECONDS);
        // The kernel keeps the peak, but forgets it at exit.
        watcher.scheduleWithFixedDelay(() -> carrier().sampleMemory(), 0, MEMORY_POLL_NANOS, TimeUnit.NANOSECONDS);
    }

    /** Carries on in a new process. It has a session of its own, as CRIU requires, yet dies with the benchmark. */
    void launch(List<String> command) throws IOException {
        List<String> inSession = new ArrayList<>(List.of("setpriv", "--pdeathsig", "KILL", "setsid"));
        inSession.addAll(command);
        Process process = new ProcessBuilder(inSession)
                .redirectInput(new File("/dev/null"))
                .redirectOutput(Redirect.appendTo(outFile.toFile()))
                .redirectError(Redirect.appendTo(errFile.toFile()))
                .start();
        carrier = new Carrier(process.toHandle(), process.onExit().thenApply(Process::exitValue));
    }

    /** Carries on in a process that CRIU has made this one's child, under the job's old id. */
    void adopt() {
        ProcessHandle process = ProcessHandle.of(pid()).orElseThrow(() -> failure("is gone after its restore"));
        carrier = new Carrier(process, process.onExit().thenApply(ended -> -1));
    }

    int pid() {
        return Math.toIntExact(carrier().process().pid());
    }

    /** The peak resident bytes of the present process and any children. */
    long peakMemory() {
        return carrier().sampleMemory()
                + carrier()
                        .process()
                        .descendants()
                        .mapToLong(child -> Host.peakMemory(child.pid()))
                        .sum();
    }

    int lastStep() {
        return out.poll() - 1;
    }

    List<Line> output() {
        return out.from(0);
    }

    /** The lines of the steps from {@code first} to {@code last}, once they have come. */
    List<Line> awaitSteps(int first, int last) {
        awaitStep(last);
        return out.from(first).subList(0, last - first + 1);
    }

    Line awaitStep(int step) {
        await("step " + step, () -> lastStep() >= step);
        return out.from(step).get(0);
    }

    void letRun(Duration time) {
        long start = System.nanoTime();
        await("it had run for " + time.toMillis() + " ms", () -> System.nanoTime() - start >= time.toNanos());
    }

    int messages() {
        return err.poll();
    }

    /** Waits for a line on stderr, passing over the first {@code old}. */
    Line awaitMessage(String what, int old, Predicate<String> wanted) {
        await(what, () -> err.from(old).stream().map(Line::text).anyMatch(wanted));
        return err.from(old).stream()
                .filter(line -> wanted.test(line.text()))
                .findFirst()
                .orElseThrow();
    }

    /** As {@link #awaitMessage}, for the number in the pattern's first group. */
    double awaitNumber(String what, int old, Pattern pattern) {
        String line = awaitMessage(what, old, pattern.asPredicate()).text();
        return Double.parseDouble(
                pattern.matcher(line).results().findFirst().orElseThrow().group(1));
    }

    /** Returns once the kernel has taken back the process's memory, on the host and on the device. */
    int awaitExit() {
        await("its exit", carrier().end()::isDone);
        return carrier().end().join();
    }

    void kill() {
        if (!carrier().end().isDone()) {
            carrier().process().descendants().forEach(ProcessHandle::destroyForcibly);
            carrier().process().destroyForcibly();
            awaitExit();
        }
    }

    BenchmarkException failure(String what) {
        StringBuilder message = new StringBuilder("The job " + what + ".");
        err.from(0).forEach(line -> message.append("\n  ").append(line.text()));
        return new BenchmarkException(message.toString());
    }

    @Override
    public void close() throws IOException {
        watcher.shutdown();
        kill();
        out.close();
        err.close();
        Files.deleteIfExists(outFile);
        Files.deleteIfExists(errFile);
    }

    void await(String what, BooleanSupplier reached) {
        long start = System.nanoTime();
        while (true) {
            // Read first: a process may reach the goal and end between the two checks.
            boolean ended = carrier().end().isDone();
            if (reached.getAsBoolean()) {
                return;
            }
            if (ended) {
                throw failure("ended with status " + carrier().end().join() + " before " + what);
            }
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw failure("did not reach " + what + " in " + PATIENCE.toMinutes() + " minutes");
            }
            LockSupport.parkNanos(pollNanos);
        }
    }

    private Carrier carrier() {
        return Objects.requireNonNull(carrier);
    }
}
