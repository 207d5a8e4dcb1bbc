package dev.reprise.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * NVIDIA's checkpoint calls move the device's state into the job's host memory, and CRIU images the process. This
 * process makes the calls, and has started CUDA before any clock runs.
 */
final class PeerSide implements Side {
    private final Cuda cuda;
    private final String criu;

    PeerSide(Cuda cuda, String criu) {
        this.cuda = cuda;
        this.criu = criu;
    }

    /** Fails if CRIU cannot work here. */
    String criuVersion() throws IOException {
        criu("check");
        return criu("--version").lines().findFirst().orElse("").replace("Version: ", "");
    }

    @Override
    public Subject subject() {
        return Subject.PEER;
    }

    @Override
    public List<String> jvmOptions(Path snapshots) {
        // Any JVM that starts deletes a stopped one's counters file, which CRIU would then miss.
        return List.of("-XX:-UsePerfData");
    }

    @Override
    public long checkpoint(Job job, Path snapshots) throws IOException {
        long nanos = dump(job, snapshots);
        cuda.resume(job.pid());
        // The job need not wait for the sync, and the commit is not charged for the resumption.
        return nanos + sync(snapshots);
    }

    @Override
    public long stop(Job job, Path snapshots) throws IOException {
        long nanos = dump(job, snapshots) + sync(snapshots);
        job.kill();
        return nanos;
    }

    @Override
    public void restore(Job job, Path snapshots) throws IOException {
        criu("restore", "--images-dir", snapshots.toString(), "--restore-detached", "--restore-sibling");
        job.adopt();
        cuda.resume(job.pid());
    }

    /** Leaves the job blocked in its next CUDA call. If CRIU killed it, its teardown would count against the peer. */
    private long dump(Job job, Path snapshots) throws IOException {
        long start = System.nanoTime();
        cuda.suspend(job.pid());
        criu("dump", "--images-dir", snapshots.toString(), "--tree", Integer.toString(job.pid()), "--leave-running");
        return System.nanoTime() - start;
    }

    /** CRIU leaves its images in the page cache, where they are not yet a commit. */
    private static long sync(Path snapshots) throws IOException {
        long start = System.nanoTime();
        Scratch.sync(snapshots);
        return System.nanoTime() - start;
    }

    private String criu(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(criu));
        command.addAll(List.of(arguments));
        Process process;
        try {
            process = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException e) {
            throw new BenchmarkException(
                    e.getMessage() + ". Name CRIU with --criu, or leave the peer out with --sides reprise.", e);
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new BenchmarkException(
                    String.join(" ", command) + " failed. The peer needs root, and CRIU 4 or later.\n" + output);
        }
        return output;
    }
}
