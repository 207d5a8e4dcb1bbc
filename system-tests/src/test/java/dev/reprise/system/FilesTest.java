package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.programs.Churn;
import dev.reprise.programs.Compressing;
import dev.reprise.programs.Listing;
import dev.reprise.programs.Mapping;
import dev.reprise.programs.OpenFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A restored run reads and leaves the files that an uninterrupted one does. */
class FilesTest extends JobTest {
    private String output = "";
    private Map<Path, String> files = Map.of();

    @ParameterizedTest
    @ValueSource(classes = {OpenFiles.class, Compressing.class, Mapping.class, Listing.class})
    void openFilesComeBackAndRepeatedWorkIsWrittenOnce(Class<?> program) throws Exception {
        job.of(program);
        recordUninterrupted();
        job.suspendAt(1, 3);
        job.restore(5).awaitLine(5).close();

        assertFinishes(job.restore(NOWHERE), 3).said("rolled back", "set-aside/after-2-1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "2"})
    void anyKeptSnapshotCanBeRestoredInAnyOrder(String seed) throws Exception {
        job.of(Churn.class, seed);
        recordUninterrupted();
        job.start("dir=ckpt,keep=3", 1).awaitLine(1).suspend();
        job.suspendAt(2, 4, 5);
        List<Path> kept = job.snapshots();
        int[] lines = {2, 4, 5};

        for (int index : new int[] {2, 0, 1}) {
            assertFinishes(job.command(NOWHERE, "restore", kept.get(index).toString()), lines[index]);
        }
        job.command(3, "restore", kept.get(0).toString()).awaitLine(3).close();
        assertFinishes(job.restore(NOWHERE), 5);
    }

    @Test
    void changedFilesAreRefusedBeforeAnyIsTouchedButCopiesWillDo() throws Exception {
        job.of(OpenFiles.class);
        recordUninterrupted();
        job.suspendAt(2);
        job.restore(4).awaitLine(4).close();
        Path input = job.directory.resolve("input.txt");
        Path log = job.directory.resolve("nio.log");
        Path inputCopy = Files.copy(input, job.store.resolve("input copy"));
        Path logCopy = Files.copy(log, job.store.resolve("log copy"));
        Files.writeString(input, Files.readString(input).replace("row 19000", "row 91000"));
        Files.write(log, new byte[] {1});
        Map<Path, String> before = contents();

        job.restore(NOWHERE).exits(1).said("input.txt has changed", "nio.log has only 1 bytes");
        assertEquals(before, contents());

        Files.move(inputCopy, input, StandardCopyOption.REPLACE_EXISTING);
        Files.move(logCopy, log, StandardCopyOption.REPLACE_EXISTING);
        assertFinishes(job.restore(NOWHERE), 2);
        assertEquals("\3\4", Files.readString(Path.of(job.store + "/set-aside/after-1-1" + log + ".from-2")));
    }

    @Test
    void aLockOutlastsACheckpointAndIsTakenAgain() throws Exception {
        Run first = job.of(OpenFiles.class).start(1).awaitLine(1);
        try (FileChannel guard = FileChannel.open(job.directory.resolve("guard"), StandardOpenOption.WRITE)) {
            job.checkpoint(first).exits(0);
            assertNull(guard.tryLock());
            first.close();

            try (FileLock unused = guard.lock()) {
                job.restore(NOWHERE).exits(1).said("Another process has locked");
            }
            job.restore(3).awaitLine(3);
            assertNull(guard.tryLock());
        }
    }

    private void recordUninterrupted() throws Exception {
        output = job.uninterruptedOutput();
        files = contents();
        for (Path path :
                files.keySet().stream().sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(path);
        }
    }

    private Run assertFinishes(Run run, int afterLine) throws Exception {
        int cut = output.indexOf('\n', ("\n" + output).indexOf("\n" + afterLine + " ")) + 1;
        assertTrue(cut < output.length());
        assertEquals(output.substring(cut), run.exits(0).out());
        assertEquals(files, contents());
        return run;
    }

    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(job.directory)) {
            for (Path path :
                    paths.skip(1).filter(path -> !path.startsWith(job.store)).toList()) {
                String text = Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
                        ? Files.readString(path, StandardCharsets.ISO_8859_1)
                        : "";
                contents.put(path, text.length() + " bytes, hash " + text.hashCode());
            }
        }
        return contents;
    }
}
