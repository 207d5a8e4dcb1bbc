package dev.reprise.storage;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.seam.BufferRegion;
import dev.reprise.seam.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded contents, and the steps that most tests share. */
final class Samples {
    static final int MIB = 1 << 20;

    private Samples() {}

    static byte[] random(int size, long seed) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    static byte[] repeating(int size, long pattern) {
        byte[] bytes = new byte[size];
        for (int i = 0; i < size; i++) {
            bytes[i] = (byte) (pattern >>> (Byte.SIZE * (i % Long.BYTES)));
        }
        return bytes;
    }

    static byte[] sparse(int size, long seed) {
        byte[] bytes = new byte[size];
        Random random = new Random(seed);
        for (int i = 0; i < size; i += 1 + random.nextInt(2000)) {
            bytes[i] = (byte) (1 + random.nextInt(255));
        }
        return bytes;
    }

    static List<Region> regions(Map<String, byte[]> contents) {
        return contents.entrySet().stream()
                .<Region>map(entry -> new BufferRegion(entry.getKey(), ByteBuffer.wrap(entry.getValue())))
                .toList();
    }

    static Snapshot commit(Store store, Map<String, byte[]> contents) {
        try (Draft draft = store.begin()) {
            draft.write(regions(contents));
            return draft.commit(Map.of());
        }
    }

    /** Commits a small snapshot and prunes, as the agent does. */
    static Path checkpoint(Store store) {
        Path path = commit(store, Map.of("state", random(100, 1))).path();
        store.prune();
        return path;
    }

    /** Makes a new job's only snapshot. */
    static Snapshot snapshot(Path directory, Map<String, byte[]> contents) {
        try (Store store = Store.create(directory, 2)) {
            return commit(store, contents);
        }
    }

    static void assertHolds(Map<String, byte[]> expected, Path path) {
        Map<String, byte[]> actual = new LinkedHashMap<>();
        Snapshot snapshot = Snapshot.open(path);
        try (Reader reader = snapshot.reader()) {
            for (String name : expected.keySet()) {
                actual.put(name, new byte[(int) reader.size(name)]);
                Arrays.fill(actual.get(name), (byte) 0x55);
            }
            reader.read(regions(actual));
            assertEquals(snapshot.bytes(), reader.bytesRead());
        }
        expected.forEach((name, bytes) -> assertArrayEquals(bytes, actual.get(name), name));
    }

    static void assertMentions(Throwable failure, Object... parts) {
        for (Object part : parts) {
            assertTrue(failure.getMessage().contains(part.toString()), failure.getMessage() + " lacks " + part);
        }
    }

    static List<Path> entries(Path directory) throws IOException {
        return Directories.list(directory).stream()
                .sorted()
                .map(directory::resolve)
                .toList();
    }
}
