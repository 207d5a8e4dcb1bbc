package dev.reprise.storage;

import static dev.reprise.storage.Samples.MIB;
import static dev.reprise.storage.Samples.assertHolds;
import static dev.reprise.storage.Samples.assertMentions;
import static dev.reprise.storage.Samples.entries;
import static dev.reprise.storage.Samples.random;
import static dev.reprise.storage.Samples.regions;
import static dev.reprise.storage.Samples.snapshot;
import static dev.reprise.storage.Samples.sparse;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Scannable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
    @TempDir(factory = InBuildDirectory.class)
    Path disk;

    @TempDir(factory = InSharedMemory.class)
    Path memory;

    static class InBuildDirectory implements TempDirFactory {
        @Override
        public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext test) throws IOException {
            return Files.createTempDirectory(Path.of("target"), "store");
        }
    }

    static class InSharedMemory implements TempDirFactory {
        @Override
        public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext test) throws IOException {
            return Files.createTempDirectory(Path.of("/dev/shm"), "store");
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void regionsOfAwkwardSizesAndMixedContentsComeBack(long seed) {
        Random random = new Random(seed);
        int[] edges = {1, 4096, 64 << 10, Scannable.CHUNK_BYTES, Medium.MEMORY.batchBytes, Medium.DISK.batchBytes};
        Map<String, byte[]> contents = new LinkedHashMap<>();
        for (int i = 0; i < 40; i++) {
            byte[] bytes = new byte[edges[random.nextInt(edges.length)] + random.nextInt(3) - 1];
            contents.put("region " + i, mix(bytes, random));
        }
        contents.put("large", mix(new byte[13 * MIB + 7], random));

        assertHolds(contents, snapshot(disk, contents).path());
        assertHolds(contents, snapshot(memory, contents).path());
    }

    @Test
    void damageIsFoundInMemoryToo() throws IOException {
        Map<String, byte[]> contents = Map.of("noise", Samples.random(3 * MIB, 1));
        Path path = snapshot(memory, contents).path();
        try (RandomAccessFile data = new RandomAccessFile(path.resolve("data-0").toFile(), "rw")) {
            data.seek(MIB);
            data.write(~contents.get("noise")[MIB]);
            assertThrows(DamagedSnapshotException.class, () -> assertHolds(contents, path));

            try (Reader reader = Snapshot.open(path).reader()) {
                data.setLength(MIB / 2);
                assertThrows(DamagedSnapshotException.class, () -> reader.read("noise"));
            }
        }
    }

    /** Fills it with runs of zeros, patterns, sparse bytes and noise. */
    private static byte[] mix(byte[] bytes, Random random) {
        for (int at = 0; at < bytes.length; ) {
            int length = Math.min(bytes.length - at, 1 + random.nextInt(5 * MIB));
            byte[] run =
                    switch (random.nextInt(4)) {
                        case 3 -> Samples.repeating(length, random.nextLong());
                        case 0 -> new byte[length];
                        case 1 -> sparse(length, random.nextLong());
                        default -> random(length, random.nextLong());
                    };
            System.arraycopy(run, 0, bytes, at, length);
            at += length;
        }
        return bytes;
    }

    @Test
    void aSnapshotMovedToAnotherMediumComesBack() throws IOException {
        Map<String, byte[]> contents = Map.of("mixed", mix(new byte[9 * MIB + 1], new Random(5)));
        for (Path file : entries(snapshot(disk, contents).path())) {
            Files.copy(file, memory.resolve(file.getFileName()));
        }

        assertHolds(contents, memory);
    }

    @Test
    void whatWasReadAheadComesBackAndIsStillVerified() throws IOException {
        byte[] bytes = mix(new byte[20 * MIB + 1], new Random(6));
        Snapshot snapshot = snapshot(disk, Map.of("mixed", bytes));
        try (Reader reader = snapshot.reader()) {
            reader.readAhead();
            assertArrayEquals(bytes, reader.read("mixed"));
        }

        try (RandomAccessFile data =
                new RandomAccessFile(snapshot.path().resolve("data-0").toFile(), "rw")) {
            data.writeLong(42);
        }
        try (Reader reader = snapshot.reader()) {
            reader.readAhead();
            assertThrows(DamagedSnapshotException.class, () -> reader.read("mixed"));
        }
    }

    @Test
    void anEmptySnapshotComesBack() {
        assertHolds(Map.of(), snapshot(disk, Map.of()).path());
    }

    @Test
    void namesAndNotesAreAnyText() {
        String text = "../\"a\\b\"\n\0\té\u2028😀 \uD800 ?}";
        Map<String, List<String>> notes =
                Map.of(text, List.of("", text, text.repeat(20_000)), "none", List.of(), "crc32c", List.of("x"));
        Snapshot written;
        try (Store store = Store.create(disk.resolve("with space"), 1);
                Draft draft = store.begin()) {
            draft.write(text, new byte[] {1});
            written = draft.commit(notes);
        }

        Snapshot opened = Snapshot.open(written.path());

        assertEquals(notes, opened.notes());
        assertEquals(written.created(), opened.created());
        assertHolds(Map.of(text, new byte[] {1}), opened.path());
    }

    @Test
    void thousandsOfSmallWritesShareOneFileWithoutGaps() throws IOException {
        Path path;
        try (Store store = Store.create(disk, 1);
                Draft draft = store.begin()) {
            for (int i = 0; i < 3000; i++) {
                draft.write("small " + i, random(999, i));
            }
            path = draft.commit(Map.of()).path();
        }

        assertEquals(3, entries(path).size());
        assertEquals(3000 * 999, Files.size(path.resolve("data-0")));
        try (Reader reader = Snapshot.open(path).reader()) {
            for (int i = 0; i < 3000; i++) {
                assertArrayEquals(random(999, i), reader.read("small " + i));
            }
        }
    }

    @Test
    void zerosTakeNoRoom() {
        assertTrue(snapshot(memory, Map.of("zeros", new byte[20 * MIB])).storedBytes() < 4096);
    }

    @Test
    void onlyCompressibleDataBoundForADiskIsCompressed() {
        assumeTrue(Medium.of(disk) == Medium.DISK && Medium.of(memory) == Medium.MEMORY);
        Map<String, byte[]> sparse = Map.of("grid", sparse(4 * MIB, 1));

        assertTrue(snapshot(disk, sparse).storedBytes() < MIB);
        assertTrue(snapshot(memory, sparse).storedBytes() > 4 * MIB);
        assertTrue(snapshot(disk, Map.of("grid", random(4 * MIB, 1))).storedBytes() > 4 * MIB);
    }

    @Test
    void compressionRunsOnNativeCodeWhoseFileIsGone() throws IOException {
        snapshot(disk, Map.of("grid", sparse(4 * MIB, 1)));

        List<String> mapped = Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.contains("lz4-") && line.contains(".so"))
                .toList();
        assumeTrue(Medium.of(disk) == Medium.DISK);
        assertFalse(mapped.isEmpty());
        assertTrue(mapped.stream().allMatch(line -> line.endsWith("(deleted)")), mapped.toString());
    }

    @Test
    void storedBytesIsTheSizeOfTheFiles() throws IOException {
        Snapshot snapshot = snapshot(disk, Map.of("a", random(5000, 1)));
        long files = entries(snapshot.path()).stream()
                .mapToLong(file -> file.toFile().length())
                .sum();

        assertEquals(files, snapshot.storedBytes());
        assertEquals(files, Snapshot.open(snapshot.path()).storedBytes());
    }

    @Test
    void aRegionOfAnotherNameOrSizeIsRefused() {
        try (Reader reader = snapshot(disk, Map.of("a", new byte[3])).reader()) {
            assertFalse(reader.has("b"));
            assertMentions(assertThrows(RepriseException.class, () -> reader.read("b")), "no region \"b\"");
            assertMentions(
                    assertThrows(RepriseException.class, () -> reader.read(regions(Map.of("a", new byte[4])))),
                    "3 bytes, not 4");
        }
    }
}
