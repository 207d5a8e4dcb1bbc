package dev.reprise.storage;

import static dev.reprise.storage.Samples.MIB;
import static dev.reprise.storage.Samples.assertHolds;
import static dev.reprise.storage.Samples.assertMentions;
import static dev.reprise.storage.Samples.entries;
import static dev.reprise.storage.Samples.random;
import static dev.reprise.storage.Samples.regions;
import static dev.reprise.storage.Samples.sparse;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertThrowsExactly;

import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamageTest {
    @TempDir
    Path store;

    private final Map<String, byte[]> contents = new LinkedHashMap<>();
    private Path path;

    @BeforeEach
    void writeEveryKindOfChunk() {
        contents.put("small", random(100, 1));
        contents.put("padded", random(70_000, 2));
        contents.put("zeros", new byte[5000]);
        contents.put("compressed", sparse(MIB, 3));
        contents.put("tail", random(33, 4));
        try (Store job = Store.create(store, 2);
                Draft draft = job.begin()) {
            draft.write(regions(contents));
            path = draft.commit(Map.of("command", List.of("java", "why?"))).path();
        }
    }

    private void assertDamaged(Path file) {
        assertMentions(assertThrows(DamagedSnapshotException.class, () -> assertHolds(contents, path)), file);
    }

    private void assertFlipsAreFound(Path file, IntStream positions, int... masks) throws IOException {
        byte[] original = Files.readAllBytes(file);
        for (int position : positions.toArray()) {
            for (int mask : masks) {
                byte[] changed = original.clone();
                changed[position] ^= (byte) mask;
                Files.write(file, changed, StandardOpenOption.WRITE);
                assertDamaged(file);
            }
        }
        Files.write(file, original);
        assertHolds(contents, path);
    }

    @Test
    void aFlipOfAnyByteOfTheManifestOrTheTableIsFound() throws IOException {
        for (Path file : List.of(path.resolve("manifest.json"), path.resolve("chunks"))) {
            assertFlipsAreFound(file, IntStream.range(0, (int) Files.size(file)), 0x01, 0x03, 0x20, 0x80);
        }
    }

    @Test
    void aFlipAtEitherEndOfAnyChunkOrPaddingIsFound() throws IOException {
        IntStream.Builder edges = IntStream.builder();
        long covered = 0;
        for (StoredRegion region : ChunkTable.decode(ByteBuffer.wrap(Files.readAllBytes(path.resolve("chunks"))))
                .values()) {
            for (int index = 0; index < region.chunkCount; index++) {
                Chunk chunk = Chunk.read(region.entries, index);
                if (chunk.encoding() == Chunk.CONSTANT) {
                    continue;
                }
                int start = (int) chunk.offset();
                edges.add(start).add(start + chunk.padding() / 2).add(start + chunk.padding());
                edges.add(start + chunk.span() / 2).add(start + chunk.span() - 1);
                covered += chunk.span();
            }
        }

        assertEquals(Files.size(path.resolve("data-0")), covered, "the checksums must cover the whole file");
        assertFlipsAreFound(path.resolve("data-0"), edges.build(), 0x10);
    }

    @Test
    void aShortenedLengthenedOrMissingFileIsFoundOnOpening() throws IOException {
        for (Path file : entries(path)) {
            byte[] original = Files.readAllBytes(file);
            for (int length : new int[] {0, 1, original.length / 2, original.length - 1, original.length + 1}) {
                Files.write(file, Arrays.copyOf(original, length));
                assertMentions(assertThrows(DamagedSnapshotException.class, () -> Snapshot.open(path)), file);
            }
            Files.write(file, original);
            Files.move(file, store.resolve("aside"));
            assertMentions(assertThrows(DamagedSnapshotException.class, () -> Snapshot.open(path)), file, "missing");
            Files.move(store.resolve("aside"), file);
        }
        assertHolds(contents, path);
    }

    @Test
    void aFileCutShortAfterOpeningIsFound() throws IOException {
        try (Reader reader = Snapshot.open(path).reader()) {
            Files.write(path.resolve("data-0"), new byte[10]);

            assertMentions(assertThrows(DamagedSnapshotException.class, () -> reader.read("small")), "cut short");
        }
    }

    @Test
    void anExtraFileIsFound() throws IOException {
        assertDamaged(Files.createFile(path.resolve("data-7")));
    }

    @Test
    void aLinkInPlaceOfAFileIsFound() throws IOException {
        Path file = path.resolve("data-0");
        Files.createSymbolicLink(file, Files.move(file, store.resolve("aside")));

        assertDamaged(file);
    }

    @Test
    void aRegionSeesNothingOfADamagedChunk() throws IOException {
        byte[] data = Files.readAllBytes(path.resolve("data-0"));
        data[99] ^= 1;
        Files.write(path.resolve("data-0"), data);
        byte[] target = new byte[100];

        try (Reader reader = Snapshot.open(path).reader()) {
            assertThrows(DamagedSnapshotException.class, () -> reader.read(regions(Map.of("small", target))));
        }

        assertArrayEquals(new byte[100], target);
    }

    @Test
    void aNewerVersionIsNotDamage() throws IOException {
        String body = "{\n  \"version\":3";
        Files.writeString(path.resolve("manifest.json"), body + Manifest.seal(body));

        assertMentions(
                assertThrowsExactly(RepriseException.class, () -> Snapshot.open(path)), "version 3", "newer release");
    }
}
